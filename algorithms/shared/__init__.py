"""What the algorithms share: parameters, layer reading, styling and feedback."""
