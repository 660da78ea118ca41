// The Flutter apps that the Dart extension is debugging. Their addresses hold a token that runs code in the app.
import * as vscode from "vscode";

// The Dart extension's `debuggerType` for plain Dart programs and for test runs: none has a screen to drive.
const WITHOUT_A_SCREEN: unknown[] = [0, 1, 3, 5];

export interface DebuggedApp {
  id: string;
  name: string;
  /** Host and port: all of the address that may be shown. */
  place: string;
  /** For the daemon alone. */
  address: string;
}

export class DebugSessions {
  private readonly byId = new Map<string, DebuggedApp>();
  private readonly listeners: vscode.Disposable[];

  constructor(onChange: () => void) {
    this.listeners = [
      vscode.debug.onDidReceiveDebugSessionCustomEvent(({ session, event, body }) => {
        if (session.type !== "dart" || event !== "dart.debuggerUris") return;
        const uri = (body as { vmServiceUri?: unknown } | undefined)?.vmServiceUri;
        if (typeof uri !== "string" || !URL.canParse(uri)) return;
        if (WITHOUT_A_SCREEN.includes(session.configuration.debuggerType)) return;
        const { id, name } = session;
        this.byId.set(id, { id, name, place: new URL(uri).host, address: `flutter:${uri}` });
        onChange();
      }),
      vscode.debug.onDidTerminateDebugSession((session) => {
        if (this.byId.delete(session.id)) onChange();
      }),
    ];
  }

  get apps(): DebuggedApp[] {
    return [...this.byId.values()];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }
}
