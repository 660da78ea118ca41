# See en/risk.yaml.
destructive: [
  supprimer, supprimez, effacer, retirer, enlever, détruire, purger, révoquer, désactiver, désinstaller, désabonner,
  désinscrire, résilier, payer, payez, acheter, achetez, commander, passer … commande, valider … commande,
  annuler … commande, annuler … abonnement, annuler … réservation, fermer … compte, clôturer … compte, à la corbeille,
  dans la corbeille, vers la corbeille, vider la corbeille, abandonner les modifications,
]
committing: [
  enregistrer, enregistrez, sauvegarder, soumettre, envoyer, envoyez, renvoyer, transmettre, valider, validez, confirmer,
  confirmez, publier, dépublier, poster, appliquer, créer, mettre à jour, renommer, réserver, transférer, virer,
  approuver, rejeter, refuser, accepter, j'accepte, autoriser, archiver, abonner, inscrire, souscrire, inviter, arrêter,
  vider, réinitialiser, rembourser, faire un don, terminer, finaliser, ajouter … au, ajouter … aux, ajouter … à,
  … ajouter, fusionner, déployer, bannir, bloquer, débloquer, suspendre, écraser, restaurer, rétablir, activer,
  installer, redémarrer, exécuter, attribuer, assigner, renouveler, déplacer, téléverser, importer, rejoindre, vendre,
  remplacer, voter, marquer comme,
]
altering: [modifier, changer, définir, ajouter]
harmless: [
  voir …, afficher …, consulter …, aperçu …, développer …, déplier …, replier …, parcourir …, aller à …, aller au …,
  retour à …, retour au …, retour aux …, en savoir plus, trier par …, télécharger, modifier, ouvrir, réduire, masquer,
  aide, à propos, paramètres, réglages, préférences, plus, plus d'options, lire la suite, moins, détails, accueil,
  tableau de bord, mon compte, historique, panier, moyens de paiement, trier, actualiser, imprimer, copier,
  tout sélectionner, tout, tous, aujourd'hui, déconnexion, se déconnecter,
]
paging: [suivant, suivante, page suivante, précédent, précédente, page précédente, première page, dernière page]
declining: [annuler, fermer, non, non merci, pas maintenant, retour, revenir, plus tard, ignorer, passer, garder …, conserver …, ne pas …]
agreeing: [oui, d'accord, confirmer, continuer, poursuivre, accepter, j'accepte, autoriser, compris, j'ai compris, terminé]
searching: [rechercher …, chercher …, trouver …, filtrer …, recherche, la recherche, filtre, filtres, les filtres, recherche avancée]
adjusting: [appliquer, réinitialiser, effacer]
submitting: [envoyer, soumettre, valider]
signing_in: [se connecter …, connexion, s'identifier, connectez-vous]
password: [mot de passe, phrase secrète, mdp]
negating: [ne, pas, non, jamais, sans, aucun, aucune]
second_act: [et, puis]
