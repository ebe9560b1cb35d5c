"""What is kept between messages, and the agent's own words."""
