"""The federations' rating lists."""
