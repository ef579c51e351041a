"""A round opens, is rolled, plays its steps, stops and ends."""
