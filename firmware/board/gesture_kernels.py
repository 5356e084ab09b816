"""The controller's own inner loops, in assembly. `data` spells out unnamed instructions."""

import micropython

from firmware.board.layout import EXAMPLE_BYTES, MOMENTS, SUMMARY_BYTES, WARP_COST


@micropython.asm_thumb
def deviation(r0, r1, r2, r3):
    """The sum of |sample - centre (r3)| in a ring (r0), from sample r1 up to sample r2."""
    mov(r4, 0)
    label(each)
    data(2, 0xB2CD, 0x006D, 0x5F45)  # r5 = ring[r1 % 256]
    sub(r5, r5, r3)
    it(mi)
    neg(r5, r5)
    add(r4, r4, r5)
    add(r1, 1)
    cmp(r1, r2)
    blt(each)
    mov(r0, r4)


@micropython.asm_thumb
def compare(r0, r1, r2, r3):
    """out (r0)[n] = the distance from a movement (r1) to the nth of r3 examples (r2).

    This is dynamic time warping: moments are paired in order, and either side may linger.
    One row of the table of cheapest pairings is kept on the stack.
    """
    data(2, 0xB080 + MOMENTS)  # Makes room for the row.
    label(example)
    mov(r7, r13)
    push({r0, r1, r3})
    mov(r0, r7)
    mov(r3, MOMENTS)
    mov(r6, 0)
    label(clear)
    str(r0, [r7, 0])  # Any address is far larger than any distance.
    add(r7, 4)
    sub(r3, 1)
    bne(clear)
    # r6 = the sum of the differences between the summaries' bytes, counted once for each moment.
    data(2, 0xC918, 0xCAA0, 0xFB73, 0x6605, 0xFB74, 0x6607)
    mov(r3, MOMENTS)
    mul(r6, r3)
    label(row)
    data(2, 0xC910)  # r4 = the movement's next moment
    push({r0, r2, r3})
    mov(r3, MOMENTS)
    mov(r5, r0)
    label(cell)
    # Coming in, r5 is the cell to the left and r6 the diagonal one; r7 is the one above.
    ldr(r7, [r0, 0])
    cmp(r7, r5)
    it(lt)
    mov(r5, r7)
    add(r5, WARP_COST)
    cmp(r6, r5)
    it(lt)
    mov(r5, r6)
    mov(r6, r7)
    # r7 = the example's next moment; r5 += its differences from r4; the row's next = r5
    data(2, 0xCA80, 0xFB74, 0x5507, 0xC020)
    sub(r3, 1)
    bne(cell)
    pop({r0, r2, r3})
    mov(r6, r0)
    sub(r3, 1)
    bne(row)
    add(r2, EXAMPLE_BYTES - SUMMARY_BYTES)
    pop({r0, r1, r3})
    data(2, 0xC020)  # out's next = r5
    sub(r3, 1)
    bne(example)
    data(2, 0xB000 + MOMENTS)


@micropython.asm_thumb
def to_inputs(r0, r1, r2, r3):
    """inputs (r0) = (movement (r1) - centre (r2)) / 64, with the summary counted 4 times.

    r3 holds two ways to vary it: an odd seed for noise from -16 to 15, and how many bytes further
    on to read each moment. Zeros leave it as it is.
    """
    ldr(r7, [r3, 4])
    ldr(r3, [r3, 0])
    mov(r4, 0)
    label(each)
    add(r5, r4, r7)
    cmp(r4, SUMMARY_BYTES)
    blt(stay)
    cmp(r5, SUMMARY_BYTES)
    blt(stay)
    cmp(r5, EXAMPLE_BYTES)
    blt(read)
    label(stay)
    mov(r5, r4)
    label(read)
    data(2, 0x5D4D, 0x5D16)  # r5 = movement[r5]; r6 = centre[r4]
    sub(r5, r5, r6)
    cmp(r4, SUMMARY_BYTES)
    it(lt)
    lsl(r5, r5, 2)
    movw(r6, 40501)
    mul(r3, r6)
    asr(r6, r3, 27)
    add(r5, r5, r6)
    vmov(s0, r5)
    data(2, 0xEEBA, 0x0ACD, 0xECA0, 0x0A01)  # the next input = s0 / 64
    add(r4, 1)
    cmp(r4, EXAMPLE_BYTES)
    bne(each)
