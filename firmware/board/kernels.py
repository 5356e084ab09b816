"""The inner loops of both neural networks, in assembly: Python would take 250 times as long.

A shape is an array of four integers: rows, columns, and the bytes from one row, and from one
column, to the next. `data` spells out the instructions that MicroPython has no name for.
"""

import micropython


@micropython.asm_thumb
def multiply(r0, r1, r2, r3):
    """out (r0) = matrix (r1) times vector (r2), for a shape (r3)."""
    ldr(r4, [r3, 0])
    ldr(r7, [r3, 12])
    label(row)
    push({r1, r2})
    mov(r5, 0)
    vmov(s0, r5)
    ldr(r5, [r3, 4])
    label(column)
    vldr(s1, [r1, 0])
    data(2, 0xECB2, 0x1A01, 0xEE00, 0x0A81)  # s2 = the vector's next; s0 += s1 * s2
    add(r1, r1, r7)
    sub(r5, 1)
    bne(column)
    data(2, 0xECA0, 0x0A01)  # out's next = s0
    pop({r1, r2})
    ldr(r5, [r3, 8])
    add(r1, r1, r5)
    sub(r4, 1)
    bne(row)


@micropython.asm_thumb
def nudge(r0, r1, r2, r3):
    """matrix (r0)[row][column] += errors (r1)[row] * inputs (r2)[column], for a shape (r3)."""
    ldr(r4, [r3, 0])
    label(row)
    ldr(r5, [r1, 0])
    cmp(r5, 0)
    beq(skip)
    vmov(s0, r5)
    push({r0, r2})
    ldr(r5, [r3, 4])
    label(column)
    vldr(s1, [r0, 0])
    # s2 = the next input; s1 += s0 * s2; the matrix's next = s1
    data(2, 0xECB2, 0x1A01, 0xEE40, 0x0A01, 0xECE0, 0x0A01)
    sub(r5, 1)
    bne(column)
    pop({r0, r2})
    label(skip)
    ldr(r5, [r3, 8])
    add(r0, r0, r5)
    add(r1, 4)
    sub(r4, 1)
    bne(row)


@micropython.asm_thumb
def gate(r0, r1, r2):
    """Zeroes each of the first r2 values (r0) whose gate (r1) is not positive."""
    mov(r3, 0)
    label(each)
    ldr(r4, [r1, 0])
    cmp(r4, 0)
    it(le)
    str(r3, [r0, 0])
    add(r0, 4)
    add(r1, 4)
    sub(r2, 1)
    bne(each)
