// Passes on the errors that Flutter itself does not post. The app's own handlers keep their say.

final dynamic dispatcher = (binding as dynamic).platformDispatcher;
Object? ourAsyncHandler, ourCaughtHandler, ourDemangler, lastPosted;
void post(Object error, String kind, Map<String, Object> fields) {
  if (!identical(lastPosted, error)) developer.postEvent(kind, fields);
  lastPosted = error;
  scheduleMicrotask(() => lastPosted = null);
}
int? errorsThatFlutterPosted() {
  try { return (WidgetInspectorService.instance as dynamic)._errorsSinceReload as int; } catch (_) { return null; }
}

// An app may set a handler at any time, so this runs before each look.
void listenForErrors() {
  // A frame of evaluated code has no file, and Flutter fails an assertion on it while it reports the app's error.
  final demangler = FlutterError.demangleStackTrace;
  if (!identical(demangler, ourDemangler)) {
    ourDemangler = FlutterError.demangleStackTrace = (StackTrace stack) =>
        StackTrace.fromString('${demangler(stack)}'.replaceAll(RegExp(r'^#\d+ .* \(\)$\n?', multiLine: true), ''));
  }
  // What an async function throws reaches only the engine's log.
  final dynamic asyncHandler = dispatcher.onError;
  if (asyncHandler == null || !identical(asyncHandler, ourAsyncHandler)) {
    ourAsyncHandler = dispatcher.onError = (Object error, StackTrace stack) {
      post(error, 'jevd.Error', {'message': '$error'});
      return asyncHandler != null && asyncHandler(error, stack) == true;
    };
  }
  // A handler that only tells a crash reporter keeps Flutter from posting what it caught.
  final caughtHandler = FlutterError.onError;
  if (caughtHandler == null || !identical(caughtHandler, ourCaughtHandler)) {
    ourCaughtHandler = FlutterError.onError = (FlutterErrorDetails details) {
      final before = errorsThatFlutterPosted();
      try {
        caughtHandler?.call(details);
      } finally {
        final summary = details.exceptionAsString().trim().split('\n').first;
        if (errorsThatFlutterPosted() == before) post(details, 'jevd.FlutterError', {
          'description': 'Exception caught by ${details.library}',
          'properties': [{'description': '${details.context}'}, {'type': 'ErrorSummary', 'description': summary}],
        });
      }
    };
  }
}
