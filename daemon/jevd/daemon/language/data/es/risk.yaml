# See en/risk.yaml.
destructive: [
  eliminar, elimina, borrar, borra, quitar, suprimir, destruir, descartar, revocar, desactivar, desinstalar,
  darse de baja, darme de baja, dar de baja, desuscribirse, pagar, paga …, comprar, realizar … pedido, hacer … pedido,
  tramitar … pedido, finalizar … compra, cancelar … pedido, cancelar … suscripción, cancelar … reserva,
  cancelar … cuenta, anular, cerrar … cuenta, a la papelera, vaciar … papelera,
]
committing: [
  guardar, grabar, enviar, reenviar, mandar, confirmar, publicar, aplicar, crear, actualizar, renombrar, cambiar nombre,
  reservar, transferir, aprobar, rechazar, denegar, aceptar, acepto, permitir, autorizar, archivar, suscribirse,
  suscribirme, suscribir, registrar, registrarse, registrarme, regístrate, inscribirse, invitar, detener, vaciar, limpiar,
  restablecer, reembolsar, donar, canjear, completar, finalizar, terminar, añadir … a, añadir … al, agregar … a,
  agregar … al, … añadir, … agregar, fusionar, combinar, implementar, banear, expulsar, bloquear, desbloquear, suspender,
  sobrescribir, restaurar, revertir, activar, habilitar, deshabilitar, instalar, reiniciar, ejecutar, asignar, renovar,
  mover, subir …, importar, unirse, vender, reemplazar, votar, solicitar, marcar como,
]
altering: [cambiar, modificar, establecer, añadir, agregar]
harmless: [
  ver …, mostrar …, vista previa …, expandir …, contraer …, explorar …, ir a …, ir al …, volver a la …, volver al …,
  ordenar por …, descargar …, editar, abrir, ocultar, ayuda, acerca de, ajustes, configuración, preferencias, opciones,
  menú, acciones, más, más opciones, más información, leer más, cargar más, menos, detalles, resumen, inicio, perfil,
  mi cuenta, historial, notificaciones, mensajes, carrito, cesta, imprimir, copiar, seleccionar todo, todo, todos, hoy,
  cerrar sesión,
]
paging: [siguiente, página siguiente, anterior, página anterior, primera página, última página, página]
declining: [cancelar, cerrar, "no", no gracias, ahora no, atrás, volver, regresar, más tarde, omitir, saltar, mantener …, conservar …]
agreeing: [sí, vale, de acuerdo, aceptar, confirmar, continuar, permitir, entendido, listo, hecho]
searching: [buscar …, filtrar …, encontrar …, búsqueda, búsqueda avanzada, filtro, filtros]
adjusting: [aplicar, limpiar, restablecer, borrar, quitar]
submitting: [enviar]
signing_in: [iniciar sesión …, inicia sesión …, acceder, ingresar, entrar, identificarse]
password: [contraseña, contraseñas, clave de acceso, frase de contraseña]
negating: ["no", nunca, jamás, sin, ningún, ninguna]
second_act: ["y", luego]
