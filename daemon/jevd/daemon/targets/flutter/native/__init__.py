"""What lies outside Flutter on a phone: system dialogs and permissions."""
