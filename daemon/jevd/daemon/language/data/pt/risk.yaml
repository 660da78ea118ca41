# See en/risk.yaml.
destructive: [
  excluir, apagar, remover, eliminar, deletar, destruir, descartar, revogar, desativar, desinstalar, descadastrar, pagar,
  comprar, finalizar … compra, finalizar … pedido, fazer … pedido, fechar … pedido, encomendar, cancelar … pedido,
  cancelar … encomenda, cancelar … assinatura, cancelar … subscrição, cancelar … inscrição, cancelar … reserva,
  cancelar … conta, encerrar … conta, fechar … conta, para a lixeira, para lixeira, para o lixo, esvaziar … lixeira,
]
committing: [
  salvar, guardar, gravar, enviar, reenviar, submeter, confirmar, publicar, postar, aplicar, criar, atualizar, renomear,
  reservar, agendar, transferir, aprovar, rejeitar, recusar, aceitar, aceito, concordo, permitir, autorizar, arquivar,
  assinar, subscrever, inscrever, cadastrar, cadastre-se, registrar, registar, convidar, parar, esvaziar, limpar,
  redefinir, repor, reembolsar, estornar, doar, resgatar, concluir, finalizar, encerrar, adicionar … ao, adicionar … à,
  adicionar … aos, … adicionar, mesclar, implantar, banir, bloquear, desbloquear, suspender, sacar, depositar,
  sobrescrever, substituir, restaurar, reverter, ativar, instalar, reiniciar, executar, atribuir, renovar, mover,
  importar, vender, votar, solicitar, marcar como,
]
altering: [alterar, mudar, trocar, definir, adicionar]
harmless: [
  ver …, mostrar …, exibir …, visualizar …, pré-visualizar …, expandir …, recolher …, ir para …, voltar para …,
  voltar ao …, voltar à …, ordenar por …, baixar, editar, abrir, ocultar, ajuda, sobre, configurações, definições,
  preferências, opções, ações, mais, mais opções, saiba mais, leia mais, carregar mais, menos, detalhes, visão geral,
  início, página inicial, painel, perfil, minha conta, histórico, notificações, mensagens, carrinho, itens salvos,
  imprimir, copiar, selecionar tudo, tudo, todos, hoje, sair,
]
paging: [próximo, próxima, próxima página, seguinte, avançar, anterior, página anterior, primeira página, última página]
declining: [cancelar, fechar, não, não obrigado, agora não, voltar, mais tarde, depois, pular, ignorar, manter …]
agreeing: [sim, confirmar, continuar, prosseguir, aceitar, concordo, permitir, entendi, pronto, concluído]
searching: [pesquisar …, buscar …, procurar …, filtrar …, pesquisa, busca, filtro, filtros]
adjusting: [aplicar, limpar, redefinir]
submitting: [enviar, submeter]
signing_in: [entrar, entrar com …, fazer login …, iniciar sessão …, acessar]
password: [senha, senhas, palavra-passe, frase secreta]
negating: [não, nunca, jamais, sem, nenhum, nenhuma]
second_act: [e]
