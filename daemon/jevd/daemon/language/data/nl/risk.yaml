# See en/risk.yaml.
destructive: [
  verwijderen, verwijder, wissen, vernietigen, weggooien, intrekken, deactiveren, uitschrijven, opzeggen, betalen, betaal,
  kopen, koop, bestellen, bestel, bestelling … plaatsen, bestelling … annuleren, abonnement … annuleren,
  reservering … annuleren, account … sluiten, account … opheffen, naar prullenbak, naar de prullenbak, prullenbak legen,
]
committing: [
  opslaan, sla … op, bewaren, bewaar, verzenden, verzend, versturen, verstuur, indienen, bevestigen, bevestig, publiceren,
  plaatsen, toepassen, aanmaken, bijwerken, hernoemen, reserveren, overmaken, overboeken, goedkeuren, afwijzen, weigeren,
  accepteren, toestaan, archiveren, abonneren, registreren, inschrijven, uitnodigen, stoppen, legen, leegmaken, resetten,
  terugbetalen, doneren, inwisselen, afrekenen, voltooien, afronden, in winkelwagen, toevoegen aan, … toevoegen,
  samenvoegen, blokkeren, verbannen, overschrijven, vervangen, herstellen, activeren, inschakelen, uitschakelen,
  installeren, herstarten, uitvoeren, toewijzen, verlengen, verplaatsen, uploaden, importeren, verkopen,
]
altering: [wijzigen, wijzig, veranderen, instellen]
harmless: [
  toon …, bekijk …, … tonen, … bekijken, … weergeven, … uitklappen, … inklappen, … downloaden, ga naar …, terug naar …,
  sorteren op …, voorbeeld, bewerken, openen, verbergen, hulp, over ons, instellingen, voorkeuren, opties, acties, meer,
  lees meer, meer informatie, minder, overzicht, profiel, mijn account, geschiedenis, meldingen, winkelwagen, sorteren,
  afdrukken, kopiëren, alles selecteren, alles, vandaag, uitloggen,
]
paging: [volgende, volgende pagina, vorige, vorige pagina]
declining: [annuleren, annuleer, sluiten, nee, nee bedankt, niet nu, terug, overslaan, … behouden, niet …]
agreeing: [ja, oké, akkoord, bevestigen, doorgaan, accepteren, toestaan, begrepen, klaar, gereed]
searching: [… zoeken, zoek …, … filteren]
adjusting: [toepassen, wissen, resetten]
submitting: [verzenden, versturen]
signing_in: [inloggen …, aanmelden]
password: [wachtwoord, wachtwoordzin]
negating: [niet, nooit, geen, zonder]
second_act: [en]
