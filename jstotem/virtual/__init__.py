"""What stands in for hardware and people: mock pins, a simulated totem's port, and the bots."""
