"""Drives the chip's own AES unit."""

import micropython


@micropython.asm_thumb
def run_aes(r0, r1):
    """The job (r0) is a key, a block and room for the result. r1 is the unit's address."""
    movw(r2, 0x504)
    add(r2, r1, r2)
    str(r0, [r2, 0])
    movw(r2, 0x100)
    add(r2, r1, r2)
    mov(r3, 0)
    str(r3, [r2, 0])  # Clears "finished".
    mov(r3, 1)
    str(r3, [r1, 0])  # Starts.
    label(wait)
    ldr(r3, [r2, 0])
    cmp(r3, 0)
    beq(wait)
