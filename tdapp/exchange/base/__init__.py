"""What the formats share: records, remarks, and text, XML, JSON, dates and clocks as files hold them."""
