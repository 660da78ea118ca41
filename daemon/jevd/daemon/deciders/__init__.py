"""Who picks each step, writes text and breaks ties."""
