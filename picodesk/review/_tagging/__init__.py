"""Marking populations, interventions and outcomes."""
