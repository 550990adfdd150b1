"""Lists of players from spreadsheets and sign-up forms, and lists of results."""
