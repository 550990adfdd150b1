"""The Desk menu: statuses, entries, fees, rulings, incidents and the log."""
