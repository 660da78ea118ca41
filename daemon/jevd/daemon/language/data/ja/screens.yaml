screen_secret_parts: [暗証]
