"""A figure that was given no order gets one here, in a real fight and in the odds alike."""
