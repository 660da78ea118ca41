"""Goals and the words of screens. What a language says is data, in a folder of its own under `data`."""
