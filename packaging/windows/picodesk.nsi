; The Windows installer, for NSIS 3: makensis -DVERSION=1.0.0 packaging/windows/picodesk.nsi
; It installs for one user, so it needs no administrator. /S installs silently, and /D=FOLDER elsewhere.

!include MUI2.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\PicoDesk"
!define /ifndef COMPRESSOR lzma

Name PicoDesk
OutFile "..\..\dist\PicoDesk-${VERSION}-windows.exe"
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\PicoDesk"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_FINISHPAGE_RUN "$INSTDIR\picodeskw.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; SHCNE_ASSOCCHANGED, so that Explorer shows the icon at once.
!define TELL_EXPLORER "System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'"

Section
    ; An older version's libraries must not be left among the new ones.
    IfFileExists "$INSTDIR\picodeskw.exe" 0 +2
    RMDir /r "$INSTDIR\_internal"
    SetOutPath "$INSTDIR"
    File /r "..\..\dist\PicoDesk\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\PicoDesk.lnk" "$INSTDIR\picodeskw.exe"

    WriteRegStr HKCU "Software\Classes\.picodesk" "" "PicoDesk.Review"
    WriteRegStr HKCU "Software\Classes\PicoDesk.Review" "" "PicoDesk review"
    WriteRegStr HKCU "Software\Classes\PicoDesk.Review\DefaultIcon" "" "$INSTDIR\picodeskw.exe,0"
    WriteRegStr HKCU "Software\Classes\PicoDesk.Review\shell\open\command" "" '"$INSTDIR\picodeskw.exe" "%1"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName PicoDesk
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\picodeskw.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    ${TELL_EXPLORER}
SectionEnd

Section Uninstall
    ; By name, so that a review saved in this folder stays.
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\picodesk.exe"
    Delete "$INSTDIR\picodeskw.exe"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\PicoDesk.lnk"
    DeleteRegKey HKCU "Software\Classes\.picodesk"
    DeleteRegKey HKCU "Software\Classes\PicoDesk.Review"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${TELL_EXPLORER}
SectionEnd
