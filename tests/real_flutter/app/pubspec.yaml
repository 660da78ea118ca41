name: jevd_screens
description: Screens on which jevd is tested with the real Flutter framework.
publish_to: none

environment:
  sdk: ^3.7.0

dependencies:
  flutter:
    sdk: flutter
  marionette_flutter: ^0.6.0

flutter:
  uses-material-design: true
