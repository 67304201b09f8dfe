## Built-in messages

language = Español
steps = { $count } { $count ->
    [one] paso
   *[other] pasos
  }
solved-in = ¡Resuelto en { steps }!
by-author = de { $author }

## The game's own

-name = El paseo
game-title = { -name }
game-motto = Paso a paso
game-ending = Has llegado.
        Descansa.
game-credits = Hecho por {"{"}nosotros{"}"}
text-The-beam-got-you = El rayo te alcanzó.
text-Caf_e9-2 = Cafetería 2
level-a = Un paseo
    .intro = Hola.
    .hint = A la derecha.
    .nudge = Mira la salida.
    .outro = Adiós.
