/* Everything is in flash. There is no RAM but the stack, so a program cannot have a heap. */
SECTIONS {
  . = flash_start;
  .text : { KEEP(*(.vectors)) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.* .got .got.*) }
  .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.* COMMON) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .eh_frame .note .note.*) }
}
ASSERT(SIZEOF(.data) == 0, "the program has static variables");
