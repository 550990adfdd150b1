"""The Desk menu: statuses, rulings, incidents and the log."""
