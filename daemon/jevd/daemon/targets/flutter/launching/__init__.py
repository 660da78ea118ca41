"""`flutter:FOLDER`: jevd runs `flutter run` itself, and keeps the app up to date with its code."""
