# See en/risk.yaml.
destructive: [
  elimina, eliminare, cancella, cancellare, rimuovi, distruggi, scarta, revoca, disattiva, disinstalla, disiscriviti,
  disdici, paga …, acquista, compra ora, ordina ora, effettua … ordine, annulla … ordine, annulla … abbonamento,
  annulla … iscrizione, annulla … prenotazione, chiudi … account, chiudi … conto, nel cestino, svuota … cestino,
]
committing: [
  salva, salvare, invia, inviare, conferma, pubblica, applica, crea, aggiorna, rinomina, prenota, trasferisci, approva,
  rifiuta, accetta, accetto, consenti, autorizza, archivia, iscriviti, abbonati, registrati, registra, invita, interrompi,
  svuota, reimposta, ripristina, rimborsa, dona, riscatta, completa …, termina, aggiungi … al, aggiungi … a, … aggiungi,
  unisci, blocca, sblocca, sospendi, preleva, sovrascrivi, sostituisci, attiva, abilita, disabilita, installa, riavvia,
  esegui, assegna, rinnova, sposta, importa, vendi, segna come,
]
altering: [modifica, cambia, imposta, aggiungi]
harmless: [
  mostra …, vedi …, visualizza …, anteprima …, espandi …, sfoglia …, vai a …, vai al …, vai alla …, torna …, ordina per …,
  scarica …, comprimi, modifica, apri, nascondi, aiuto, guida, impostazioni, preferenze, opzioni, azioni, altro,
  scopri di più, leggi di più, dettagli, panoramica, profilo, cronologia, notifiche, messaggi, carrello, stampa, copia,
  seleziona tutto, tutti, oggi, esci,
]
paging: [avanti, successivo, successiva, pagina successiva, precedente, pagina precedente, pagina]
declining: [annulla, chiudi, "no", no grazie, non ora, indietro, più tardi, salta, ignora, mantieni …]
agreeing: [sì, va bene, conferma, continua, procedi, accetta, accetto, consenti, ho capito, fatto]
searching: [cerca …, trova …, filtra …, ricerca, filtro, filtri]
adjusting: [applica, reimposta, cancella, azzera]
submitting: [invia]
signing_in: [accedi …, entra]
password: [parola d'ordine]
negating: [non, mai, senza, nessun, nessuna]
second_act: [e, poi]
