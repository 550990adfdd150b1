"""What all commands share: how one is declared, takes options, opens its event and prints."""
