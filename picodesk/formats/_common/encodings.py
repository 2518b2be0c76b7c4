"""The encodings that a file may be in."""

import codecs

from picodesk.domain import UserError

# Those offered to the user, by Python's name.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1256": "Windows-1256 (Arabic, Persian)",
    "mac-roman": "Mac Roman",
    "gb18030": "GB18030 (Simplified Chinese, GBK)",
    "big5": "Big5 (Traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "EUC-KR (Korean)",
}
# Those told apart without asking. Each one more would be another way to misread Windows-1252.
DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "big5")


def codec_name(name: str) -> str:
    try:
        b"a".decode(name, "replace")
        codec = codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise UserError(f"'{name}' is no encoding. Choose from: {', '.join(ENCODINGS)}.") from error
    # Readers drop byte order marks themselves.
    return "utf-8" if codec in ("ascii", "utf-8-sig") else codec
