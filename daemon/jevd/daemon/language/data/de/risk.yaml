# See en/risk.yaml. A compound is a word of its own: "senden" does not find "absenden".
destructive: [
  löschen, lösche, entfernen, entferne, vernichten, verwerfen, widerrufen, entziehen, deaktivieren, deinstallieren,
  abbestellen, kündigen, stornieren, bezahlen, zahlen …, jetzt zahlen, kaufen, bestellen, zahlungspflichtig,
  kostenpflichtig, bestellung … aufgeben, bestellung … abschicken, bestellung … abbrechen, konto … schließen,
  konto … auflösen, abo … beenden, abonnement … beenden, in den papierkorb, papierkorb leeren,
]
committing: [
  speichern, abspeichern, zwischenspeichern, sichern, senden, absenden, versenden, einsenden, schicken, abschicken,
  verschicken, einreichen, übermitteln, bestätigen, veröffentlichen, posten, anwenden, übernehmen, erstellen, anlegen,
  aktualisieren, umbenennen, buchen, reservieren, überweisen, übertragen, genehmigen, freigeben, freischalten, ablehnen,
  annehmen, akzeptieren, zustimmen, erlauben, zulassen, archivieren, abonnieren, registrieren, einladen, stoppen,
  beenden, leeren, zurücksetzen, erstatten, spenden, einlösen, zur kasse, abschließen, fertigstellen, in den warenkorb,
  … hinzufügen, zusammenführen, bereitstellen, sperren, entsperren, blockieren, abheben, auszahlen, einzahlen,
  überschreiben, wiederherstellen, aktivieren, installieren, neu starten, ausführen, zuweisen, verlängern, verschieben,
  hochladen, importieren, beitreten, verkaufen, ersetzen, beantragen, markieren,
]
altering: [ändern, festlegen, setzen]
harmless: [
  … anzeigen, … ansehen, … einblenden, … aufklappen, … zuklappen, … ausklappen, … einklappen, … herunterladen, zeige …,
  zurück zu …, zurück zur …, zurück zum …, gehe zu …, sortieren nach …, vorschau, bearbeiten, öffnen, ausblenden, hilfe,
  über uns, einstellungen, optionen, menü, aktionen, mehr, mehr erfahren, mehr laden, weiterlesen, weniger, übersicht,
  startseite, profil, mein konto, verlauf, posteingang, benachrichtigungen, nachrichten, warenkorb, sortieren,
  neu laden, drucken, kopieren, alle auswählen, alle, heute, vergrößern, verkleinern, ausloggen,
]
paging: [weiter, nächste, nächste seite, vorherige, vorherige seite, erste seite, letzte seite, seite]
declining: [abbrechen, schließen, nein, nein danke, nicht jetzt, jetzt nicht, zurück, später, überspringen, … behalten, nicht …]
agreeing: [ja, bestätigen, fortfahren, fortsetzen, akzeptieren, zustimmen, einverstanden, verstanden, erlauben, fertig]
searching: [… suchen, … durchsuchen, … finden, … filtern, suche …, suchbegriff, erweiterte suche]
adjusting: [anwenden, übernehmen, zurücksetzen, leeren]
submitting: [senden, absenden]
signing_in: [anmelden, anmelden mit …, mit … anmelden, … einloggen]
password: [passwort, kennwort, passwörter, passwortbestätigung, zugangspasswort]
negating: [nicht, nie, niemals, kein, keine, keinen, ohne]
second_act: [und, dann]
