"""What all commands share: how one is declared, opens its event and prints."""
