// Stands in for the Dart extension: its debug adapter launches nothing, and announces the configuration's `address`.
const vscode = require("vscode");

function openAdapter() {
  const messages = new vscode.EventEmitter();
  let seq = 0;
  const send = (message) => messages.fire({ seq: ++seq, ...message });
  return new vscode.DebugAdapterInlineImplementation({
    onDidSendMessage: messages.event,
    dispose: () => messages.dispose(),
    handleMessage({ seq: request_seq, command, arguments: given }) {
      send({ type: "response", request_seq, command, success: true, body: {} });
      if (command === "launch") {
        send({ type: "event", event: "dart.debuggerUris", body: { vmServiceUri: given.address } });
      }
    },
  });
}

exports.activate = () => {
  vscode.debug.registerDebugAdapterDescriptorFactory("dart", { createDebugAdapterDescriptor: openAdapter });
};
