// The Flutter apps that the Dart extension is debugging. Their addresses hold a token that runs code in the app.
import * as vscode from "vscode";
import { listDebugSessions, type ListedSession } from "../dart/tooling-daemon";

// The Dart extension's `debuggerType` for plain Dart programs and for test runs: none has a screen to drive.
// A launch configuration has the number, and the tooling daemon the name.
const WITHOUT_A_SCREEN: unknown[] = [0, 1, 3, 5, "Dart", "DartTest", "FlutterTest", "WebTest"];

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
  private readonly ended = new Set<string>();
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly onChange: () => void) {
    this.listeners = [
      vscode.debug.onDidReceiveDebugSessionCustomEvent(({ session, event, body }) => {
        if (session.type !== "dart" || event !== "dart.debuggerUris") return;
        const vmServiceUri = (body as { vmServiceUri?: unknown } | undefined)?.vmServiceUri;
        const { id, name, configuration } = session;
        this.add({ id, name, debuggerType: configuration.debuggerType, vmServiceUri });
      }),
      vscode.debug.onDidTerminateDebugSession((session) => {
        this.ended.add(session.id);
        if (this.byId.delete(session.id)) onChange();
      }),
    ];
    void this.addEarlierSessions();
  }

  /** A session announces its address once, and may have done so before this extension was installed. */
  private async addEarlierSessions(): Promise<void> {
    const dart = vscode.extensions.getExtension<{ dtdUri?: string } | undefined>("Dart-Code.dart-code");
    const uri = dart?.isActive ? dart.exports?.dtdUri : undefined;
    for (const session of uri ? await listDebugSessions(uri) : []) this.add(session);
  }

  private add({ id, name, debuggerType, vmServiceUri: uri }: ListedSession): void {
    if (typeof uri !== "string" || !URL.canParse(uri)) return;
    if (WITHOUT_A_SCREEN.includes(debuggerType) || this.ended.has(id)) return;
    this.byId.set(id, { id, name, place: new URL(uri).host, address: `flutter:${uri}` });
    this.onChange();
  }

  get apps(): DebuggedApp[] {
    return [...this.byId.values()];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }
}
