"""The keyboard's one inner loop of its own."""

import micropython


@micropython.asm_thumb
def rotate(r0, r1, r2, r3):
    """out (r0)[n] = values (r1)[(n + r2) % r3], for each of r3 values."""
    mov(r4, r3)
    label(each)
    lsl(r5, r2, 2)
    add(r5, r1, r5)
    ldr(r5, [r5, 0])
    str(r5, [r0, 0])
    add(r0, 4)
    add(r2, 1)
    cmp(r2, r3)
    it(eq)
    mov(r2, 0)
    sub(r4, 1)
    bne(each)
