## Counts and names

language = Español
steps = { $count } { $count ->
    [one] paso
   *[other] pasos
  }
best = Récord
par = Par
optimum = Óptimo
player = Jugador { $number }
by-author = de { $author }
thing-with = { $thing } con { $contents }
thing-with-half-a-key = { $thing } con media llave
open-door = puerta abierta
open-latch-door = portón abierto
conveyor-going = cinta hacia { $way }
# A variant's key is one ASCII word, so every longer name of a thing is masculine.
the-thing = { $thing ->
    [caja] la
    [placa] la
    [meta] la
    [salida] la
    [puerta] la
    [escombros] los
   *[other] el
  } { $thing }
the-edge = el borde
the-other-player = el otro jugador
a-rule = una regla de este juego
something-else = otra cosa

## Inputs, as infinitives, like the actions of the game that a hint also names

input-move = ir hacia { $way }
input-swing = girar hacia { $way }
input-grab = agarrar o soltar
input-drop = soltar
input-wait = esperar
input-click = elegir { $cell }
input-drag = llevar { $from } a { $to }
input-other = pulsar { $letter }
way-up = arriba
way-down = abajo
way-left = la izquierda
way-right = la derecha

## Under the board

resumed = Sigues donde lo dejaste. Pulsa { $key } para empezar de nuevo.
lost = { $why } Deshaz o reinicia.
reloaded = Recargado.
solution-unread = No se puede leer la solución guardada de este nivel; el comando `check` explica por qué.
level-is-locked = El nivel { $number } está bloqueado. Resuelve más de los anteriores.
nothing-to-undo = No hay nada que deshacer.
nothing-to-redo = No hay nada que rehacer.
restarted = Nivel reiniciado. Puedes deshacerlo.
opened = ¡Crac!
combined = ¡Clanc!
combined-halves = ¡Clanc! Las mitades forman una llave.
unlocked = Clic. Adiós a la cerradura, y también a la llave.
sank = ¡Chof! Ya tienes un puente.
classic-pushes-only = Este nivel sigue las reglas de Sokoban: solo se puede empujar.
classic-one-at-a-time = Wick solo puede empujar una cosa a la vez.
nothing-to-swing = No hay nada que girar: primero mira hacia una pieza y agárrala.
nothing-to-grab = No hay nada que agarrar: mira hacia una pieza que tengas al lado.
held-by-another = Lo tiene otro jugador.
too-heavy = { $piece } no se puede levantar, solo empujar.
snagged = { $piece } se enganchó en { $obstacle } y se te escapó.
swing-cannot-land = ¡Pum! No puede caer sobre { $obstacle }.
nut-too-tough = ¡Pum! La nuez es demasiado dura para el martillo y no tiene espacio para deslizarse.
swing-cannot-slide = ¡Pum! { $piece } no puede deslizarse: choca con { $obstacle }.
water-in-the-way = No puedes cruzar el agua sin un puente.
rubble-in-the-way = No puedes cruzar los escombros.
hands-full = { $piece } te corta el paso y tienes las manos ocupadas.
will-not-move = { $piece } no se mueve: choca con { $obstacle }.
door-locked = La puerta está cerrada con llave. Acércale una.
door-shut = La puerta no se abre hasta que se presionen todas las placas con su símbolo.
in-the-way = { $obstacle } te corta el paso.

## Hints and solutions

nudge = { $nudge } ({ $key }: un paso)
hint-thinking = Pensando… Si te mueves, me detengo.
hint-undo = Así ya no puedes ganar. Deshaz { steps }. Pulsa { $key } para hacerlo.
hint-rejoin = Pista: deshaz { steps } para volver al buen camino. Pulsa { $key } para hacerlo.
hint-shortest = Pista: { $input }. Estás a { steps }. Pulsa { $key } para hacerlo.
hint-maybe-longer = Pista: { $input }. Estás a { steps }, quizá menos. Pulsa { $key } para hacerlo.
hint-for-player = jugador { $number }, { $input }
hint-together = { $one }; a la vez, { $other }
hint-won = No queda nada por hacer.
hint-unwinnable = Este nivel no se puede ganar, ni siquiera desde el principio.
hint-stuck = Así ya no puedes ganar. Deshaz o reinicia.
hint-too-hard = Desde aquí es demasiado difícil para el solucionador.
solution-seeking = Buscando una solución…
solution-found = Una solución en { steps }.

## Winning

solved-in = ¡Resuelto en { steps }!
new-best = ¡Nuevo récord!
your-best-is = Tu récord es { $count }.
beats-par = ¡Mejor que el par! ★
equals-par = ¡Igualaste el par! ★
can-be-done-in = Se puede lograr en { $count }.
all-solved = Has resuelto todos los niveles. ¡Bravo!
the-end = FIN
achieved-all = Has resuelto { $levels ->
    [one] el único nivel
   *[other] los { $levels } niveles
  } en { steps }, { $inpar } dentro del par.
achieved-some = Has resuelto { $solved } de { $levels } { $levels ->
    [one] nivel
   *[other] niveles
  } en { steps }, { $inpar } dentro del par.

## Choosing a level

solved-count = Resueltos: { $solved } de { $levels }
locked = Bloqueado
untitled-level = Nivel { $number }

## Storage

storage-missing = Aquí no se puede guardar nada.
storage-damaged = Tu progreso está dañado y ya no se guarda.
storage-fails = Lo que haces no se está guardando.

## The terminal

terminal-you = tú
terminal-on = { $top } sobre { $under }
terminal-at = { $things } en { $cells }
terminal-steps = Pasos
terminal-goals = Metas
terminal-player = Jugador
terminal-holding = Llevas
terminal-more = Más
terminal-locked = bloqueado
terminal-nothing-there = Ahí no se puede hacer nada.
terminal-esc-quits = (Esc para salir).
terminal-to-extras = Pulsa Enter para ver los extras.
terminal-to-next = Pulsa Enter para ir al siguiente nivel.
terminal-to-menu = Pulsa Enter para ir al menú.
terminal-last-level = Ese era el último nivel. Pulsa Enter para ir al menú.
terminal-together = ¡Todos a la vez! { $inputs }Ahora, una tecla para el jugador { $number } (. para esperar).

## The terminal's keys, and what they do

keys-arrows = Flechas/WASD
keys-arrows-in-help = Flechas, WASD
keys-space = Espacio
keys-or-mouse = { $key }/ratón
keys-mouse = Ratón, cursor
keys-move = mover
keys-cursor = cursor
keys-grab = agarrar/soltar
keys-swing = girar izq./der.
keys-switch = cambiar de jugador
keys-together = todos a la vez
keys-partner = siguiente jugador
keys-undo = deshacer
keys-redo = rehacer
keys-restart = reiniciar
keys-hint = pista
keys-skip = siguiente/anterior
keys-levels = niveles
keys-help = ayuda
keys-all = teclas
keys-quit = salir
keys-pause = pausar/seguir
keys-step = paso
keys-to-your-game = volver a tu partida
keys-to-the-game = volver al juego
keys-scroll = desplazar
keys-choose = elegir
keys-number = número
keys-play = jugar
keys-back = volver
keys-about-wait = Esperar un paso.
keys-about-undo = Deshacer, rehacer, reiniciar. Un reinicio también se deshace.
keys-about-hint = Pista: el próximo paso o cuánto deshacer. Enter la aplica.
keys-about-solution = Ver una solución. Comprobar el nivel con el solucionador, o detenerlo.
keys-about-levels = Nivel siguiente, nivel anterior, menú de niveles.
keys-about-switch = Con varios jugadores: elegir a quién mueven estas teclas.
keys-about-partner = Las mismas acciones, para el jugador que sigue al elegido.
keys-about-together = Dar una tecla a cada jugador, por turnos, y jugarlas en un solo paso.
keys-about-quit = Salir. Se guardan tu progreso y las partidas sin terminar.
keys-about-mouse = Haz clic o arrastra, o mueve el cursor con las flechas y elige con Espacio o Enter. Esc suelta.

## The window's menus

menu-play = Jugar
menu-continue = Continuar
menu-levels-solved = Niveles  { $solved }/{ $levels }
menu-levels = Niveles
menu-help = Cómo jugar
menu-editor = Editor
menu-library = Tus niveles
menu-settings = Ajustes
menu-open-file = Abrir archivo
menu-paste-link = Pegar enlace
menu-built-in = Niveles base
menu-quit = Salir
menu-unfinished = Pendientes
menu-extras = Extras
menu-make = Crea tu nivel
menu-back = Volver
menu-level = Nivel
menu-chapter = Capítulo
menu-page = Página
menu-scroll = Desplazar
menu-change = Cambiar
not-solved = Sin resolver
your-best = Tu récord: { steps }

## The window's board

place-short = { $number } de { $levels }
place = { $chapter } · nivel { $number } de { $levels }
player-will = El jugador { $number } va a { $input }.
key-again = { $key } otra vez
key-space = Espacio
button-help = Ayuda
button-unmute = Activar sonido
button-to-your-game = A tu partida
button-pause = Pausa
button-resume = Seguir
button-step-back = Retroceder
button-step = Avanzar
button-switch = Cambiar
button-cursor = Cursor
button-swing = Girar
tip-swipe = Desliza para { $does }
tip-swipe-or-tap = Desliza para { $does } o toca una casilla
tip-tap = Toca o arrastra para { $does }
win-perfect = ★ ¡Perfecto! ★
win-solved = ¡Resuelto!
win-again = Jugar de nuevo
win-ending = Ver el final
win-next = Siguiente nivel
win-solution = Ver solución
win-share = Enviar solución

## The window's controls

control-up = Arriba
control-left = Izquierda
control-down = Abajo
control-right = Derecha
control-grab = Agarrar
control-drop = Soltar
control-swing-left = Girar a la izq.
control-swing-right = Girar a la der.
control-wait = Esperar
control-undo = Deshacer
control-redo = Rehacer
control-restart = Reiniciar
control-next-player = Otro jugador
control-together = A la vez
control-hint = Pista
control-solution = Solución
control-next-level = Siguiente nivel
control-previous-level = Nivel anterior
control-help = Ayuda
control-fullscreen = Pantalla completa
control-back = Volver
control-edit = Editar
control-share = Compartir
control-zoom-in = Acercar
control-zoom-out = Alejar
control-mute = Silenciar
for-player-2 = Jugador 2: { $does }

## The window's help

help-own = Este juego
help-basics = Lo básico
help-pieces = Piezas
help-places = Lugares
help-controls = Controles
help-players = Jugadores
help-wait = Esperar
help-undo = Deshacer, rehacer, reiniciar
help-solution = Ver una solución
help-skip = Nivel anterior, siguiente
help-edit = Editar este nivel
help-share = Compartirlo como enlace
help-zoom = Acercar, alejar
help-fullscreen = Pantalla completa
help-second-wait = Jugador 2: esperar
help-together = Mantener para actuar a la vez
help-switch = Cambiar de jugador
mouse-click = Clic
mouse-click-does = Caminar hasta ahí
mouse-drag = Arrastrar
mouse-right = Clic derecho
mouse-right-does = Agarrar o soltar
mouse-wheel = Rueda
mouse-wheel-does = Desplazar; con Ctrl, zoom
mouse-paste = Ctrl+V
mouse-paste-does = Abrir un enlace
touch-swipe = Desliza
touch-swipe-does = Te mueves en esa dirección.
touch-tap = Toca una casilla
touch-tap-does = Caminas hasta ahí.
touch-swing = Toca ↺ o ↻
touch-swing-does = Giras lo que llevas hasta esa marca.
touch-pinch = Dos dedos
touch-pinch-does = Desplazas la vista y haces zoom.
touch-player = Toca un jugador
touch-player-does = Lo eliges. Una flecha señala al elegido.
touch-together = A la vez
touch-together-does = Das un movimiento a cada jugador, para un solo paso.
touch-drag = Toca o arrastra

## The window's settings

setting-language = Idioma
setting-speed = Velocidad
setting-at-once = al instante
setting-volume = Volumen
setting-no-sound = versión sin sonido
setting-calm = Menos animación
setting-on = sí
setting-off = no
setting-backup = Guardar una copia de todo
setting-restore = Restaurar una copia…
setting-press-key = Pulsa una tecla…
setting-no-key = sin tecla
setting-usual-keys = Restablecer las teclas
key-is-taken = { $key } se reserva para una acción propia de este juego.
key-moved = { $key } era la tecla de «{ $control }», que conserva { $other }.
key-moved-last = { $key } era la tecla de «{ $control }», que se queda sin ninguna.

## The window's links, backups and text field

link-ask = Pega el enlace a un nivel
link-missing = Eso no es un enlace a un nivel.
link-copied = Enlace copiado. Se abre con Ctrl+V dentro del juego.
file-ask = Abrir desde { $folder }
file-missing = Ese archivo no existe.
file-saved = Se guardó en { $path }
backup-save = Guardar copia
backup-restored = Copia restaurada, sin perder nada de lo que había.
set-aside = Apartarlo
set-aside-done = Se apartó, y el progreso vuelve a guardarse.
field-ok = Aceptar
field-cancel = Cancelar

## The page in a browser

page-board = El tablero
page-link = Este enlace contiene el nivel completo. También puedes pegarlo en el juego.
page-copy = Copiar
page-close = Cerrar
page-copied = Copiado.
page-copy-yourself = Cópialo del recuadro.
page-stopped = El juego se ha detenido. Recarga la página para seguir desde lo último que se guardó.

## The game's own

game-title = Glimmerdeep
game-motto = Desvía la luz. Tráelos a casa.
game-ending = La tripulación está en casa. Wick deja las luces encendidas.
game-credits = Niveles, arte y música creados por modelos de lenguaje. Fuente: Jura, de Daniel Johnson y Alexei Vanyashin.
text-player = jugador
text-wall = muro
text-rubble = escombros
text-box = caja
text-heavy-box = bloque pesado
text-plate = placa
text-goal = meta
text-exit = salida
text-door = puerta
text-latch-door = portón
text-big-crate = cajón grande
text-laser = láser
text-mirror = espejo
text-receiver = receptor
text-beam-across = rayo horizontal
text-beam-down = rayo vertical
text-The-beam-got-you = El rayo te alcanzó.
text-To-win = Para ganar
text-Cover-every-goal-with-a-piece-and-stand-on-an-exit-if-there-is-one = Cubre cada meta con una pieza y colócate en una salida, si la hay.
text-Pushing = Empujar
text-Walk-into-a-line-of-pieces-to-push-it = Camina contra una caja o un espejo para empujarlos, de uno en uno.
text-Big-crates = Cajones grandes
text-A-big-crate-pushes-all-that-its-side-meets = Un cajón grande empuja todo lo que toca con su costado.
text-Rubble = Escombros
text-Pieces-can-go-onto-rubble-You-can-t-cross-it = Las piezas pueden pasar sobre los escombros. Tú no.
text-Doors = Puertas
text-A-door-is-open-while-all-the-plates-with-its-sign-are-pressed = Una puerta está abierta mientras todos los receptores y placas con su símbolo estén activados.
text-Latches = Portones
text-A-latch-door-stays-open = Una vez abierto, un portón ya no se cierra.
text-Keep-out-of-its-beam = No toques su rayo.
text-It-bends-a-beam-Push-it = Desvía los rayos. Empújalo.
text-Lit-it-opens-the-door = Al recibir luz, abre la puerta.
text-walk = caminar
text-turn-the-mirrors-beside-you = girar los espejos a tu lado
text-up = arriba
text-down = abajo
text-left = izquierda
text-right = derecha
text-The-airlock = La esclusa
text-The-gardens = Los jardines
text-The-engine-room = La sala de máquinas
text-The-beacon = El faro
level-wake = ¡Arriba, Wick!
    .intro = Wick, un pequeño robot farolero, despierta en el fondo del mar. La estación está a oscuras y la tripulación está fuera.
    .hint = Los rayos son mortales. Empuja la caja para bloquear este y ve a la salida.
    .nudge = Una caja detiene un rayo. Puedes caminar por su sombra.
level-1 = Desvío
    .hint = Los espejos desvían los rayos. Empuja uno para moverlo, o ponte a su lado y pulsa T para girarlo.
    .nudge = Pon el espejo en el rayo y envía la luz por donde no tengas que pasar.
level-2 = Ábrete, sésamo
    .hint = Un receptor mantiene abierta su puerta mientras lo ilumina un rayo.
    .nudge = El espejo ya está bien orientado. Solo está en el lugar equivocado.
level-3 = Hacia la luz
    .nudge = Antes de empujar el espejo hasta el rayo, piensa hacia dónde irá la luz.
level-4 = Relevo
    .nudge = Un espejo es para el rayo. El otro solo estorba.
    .outro = Las lámparas de la esclusa parpadean y se encienden. Tras la escotilla interior, los jardines esperan a oscuras.
level-seedlings = Brotes
    .intro = Los jardines llevan semanas sin luz. Los semilleros se han salido de su lugar.
    .hint = Aquí no hay salida. Pon una caja en cada meta.
    .nudge = Detrás de una caja estás a salvo, incluso si la empujas hacia el láser.
level-sun-lamp = Lámpara solar
    .hint = Un espejo también puede cubrir una meta. Cúbrela y luego ve a la salida.
    .nudge = Un espejo cumple dos funciones. Oriéntalo primero para poder seguirlo sin peligro.
level-twin-leaves = Hojas gemelas
    .hint = La tecla T gira a la vez todos los espejos que tengas al lado.
    .nudge = Busca un lugar desde el que puedas girar los dos espejos a la vez.
    .outro = Dos hojas se abren hacia la lámpara.
level-paperweight = Pisapapeles
    .hint = Una placa mantiene abierta su puerta mientras tenga algo encima.
    .nudge = Un rayo pasa por la placa. ¿Adónde irá la luz cuando el espejo esté encima?
level-borrowed-shade = Sombra ajena
    .nudge = Una caja no tiene por qué quedarse en la meta. Y hay un punto donde bloquea los dos rayos.
    .outro = Los jardines vuelven a brillar de verde. Más abajo, los motores siguen fríos.
level-spark = Chispa
    .intro = La sala de máquinas está en silencio. Una chispa sería un buen comienzo.
    .hint = Esto es un portón. Una vez abierto, ya no se cierra.
    .nudge = Al receptor le basta un destello. Después, el rayo solo estorba.
level-two-jobs = Dos tareas
    .hint = Cada receptor controla las puertas que llevan su símbolo.
    .nudge = Solo una de las puertas sigue abierta sin luz. Empieza por esa.
level-change-of-shift = Nuevo turno
    .nudge = La caja que te protege también te corta el paso. Otra cosa tendrá que relevarla.
level-both-boilers = Dos calderas
    .hint = Esta puerta solo se abre mientras los dos receptores están iluminados.
    .nudge = Cada láser necesita su propio espejo. Los dos rayos pueden cruzarse.
    .outro = Las dos calderas se encienden. El agua caliente golpetea en las tuberías.
level-doorstop = Tope
    .hint = Una puerta no puede cerrarse mientras haya algo en el umbral.
    .nudge = El camino a la meta pasa primero por el umbral, aunque quede en otra dirección.
    .outro = Los motores giran y la estación zumba. Ya hay energía para el faro.
level-shutter = Persiana
    .intro = A lo lejos, un débil pitido de sonar: el submarino busca el camino a casa. Wick empieza a subir la torre del faro.
    .hint = Una puerta cerrada detiene un rayo. Una abierta lo deja pasar.
    .nudge = Piensa dónde estarás cuando se abra la persiana.
level-leak = Fuga
    .nudge = El receptor abre las dos puertas, y una de ellas te protegía.
level-loop = Bucle
    .nudge = Una vez abierta la puerta, un rayo que pase por ella puede mantenerla así.
    .outro = El pitido vuelve a sonar, ahora más cerca.
level-long-way = El gran rodeo
    .nudge = La luz tiene que llegar al receptor desde arriba. Traza su camino empezando por el láser.
level-beacon = El faro
    .intro = Lo alto de la torre. Solo queda una lámpara por encender.
    .nudge = Toma prestado el rayo para abrir el portón. Luego búscale otro camino de vuelta a donde empezó.
    .outro = El faro resplandece en las profundidades. El submarino vira hacia él, y Wick baja a abrir la puerta.
