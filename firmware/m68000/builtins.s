| The helpers that the compiler calls. Rust's own are missing, or are miscompiled where no repair reaches.
| Arguments are on the stack. d0, d1, a0 and a1 are free, and a pointer is returned in both d0 and a0.
| Lengths are below 64 KB.

.macro function name
	.section .text.\name, "ax"
	.globl \name
\name:
.endm

function __mulsi3
	move.w 4(%sp), %d0
	mulu 10(%sp), %d0
	move.w 6(%sp), %d1
	mulu 8(%sp), %d1
	add.w %d1, %d0
	swap %d0
	clr.w %d0
	move.w 6(%sp), %d1
	mulu 10(%sp), %d1
	add.l %d1, %d0
	rts

| Copies by long words where the addresses and the length allow it.
function memcpy
forward:
	movem.l 4(%sp), %a0/%a1
	move.l 12(%sp), %d1
	move.w %a0, %d0
	or.w 10(%sp), %d0
	lsr.w #1, %d0
	bcs.s 4f
	lsr.l #2, %d1
	bra.s 2f
1:	move.l (%a1)+, (%a0)+
2:	dbra %d1, 1b
	moveq #3, %d1
	and.w 14(%sp), %d1
	bra.s 4f
3:	move.b (%a1)+, (%a0)+
4:	dbra %d1, 3b
return_start:
	move.l 4(%sp), %d0
	move.l %d0, %a0
	rts

function memmove
	movem.l 4(%sp), %a0/%a1
	cmp.l %a1, %a0
	jbls forward
	move.l 12(%sp), %d1
	add.l %d1, %a0
	add.l %d1, %a1
	bra.s 2f
1:	move.b -(%a1), -(%a0)
2:	dbra %d1, 1b
	jbra return_start

function memset
	move.l 4(%sp), %a0
	move.l 12(%sp), %d1
	move.w %a0, %d0
	or.w %d1, %d0
	and.w #3, %d0
	or.b 11(%sp), %d0
	bne.s 3f
	lsr.l #2, %d1
	moveq #0, %d0
	bra.s 2f
1:	move.l %d0, (%a0)+
2:	dbra %d1, 1b
	jbra return_start
3:	move.b 11(%sp), %d0
	bra.s 5f
4:	move.b %d0, (%a0)+
5:	dbra %d1, 4b
	jbra return_start

function memcmp
	movem.l 4(%sp), %a0/%a1
	move.l 12(%sp), %d1
	moveq #0, %d0
	bra.s 2f
1:	cmpm.b (%a1)+, (%a0)+
2:	dbne %d1, 1b
	beq.s 3f
	move.b -(%a0), %d1
	cmp.b -(%a1), %d1
	scs %d0
	ext.w %d0
	ext.l %d0
	or.b #1, %d0
3:	rts
