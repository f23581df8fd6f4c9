/* Calls one function of a flash image under Unicorn, and reports on the part between two marks.
 *
 *   emulate CPU IMAGE FLASH ENTRY MARK PANICKED ARGUMENT
 *
 * It prints the result, the bytes of stack that the whole call took, the instructions between the marks,
 * and a hash of their addresses and of those that they read and wrote. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>

enum { FLASH_SIZE = 0x80000, RAM = 0x200000, RAM_SIZE = 0x10000, PAINT = 0xa5 };
static const uint64_t MOST_INSTRUCTIONS = 2000000000;

struct cpu {
  const char *name;
  uc_arch arch;
  uc_mode mode;
  int model, stack_pointer;
  /* Zero where these go on the stack. */
  int return_address, argument;
  int result;
};

static const struct cpu CPUS[] = {
    {"cortex-m0", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M0, UC_ARM_REG_SP, UC_ARM_REG_LR,
     UC_ARM_REG_R0, UC_ARM_REG_R0},
    {"cortex-m4", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M4, UC_ARM_REG_SP, UC_ARM_REG_LR,
     UC_ARM_REG_R0, UC_ARM_REG_R0},
    {"rv32imac", UC_ARCH_RISCV, UC_MODE_RISCV32, UC_CPU_RISCV32_SIFIVE_E31, UC_RISCV_REG_SP,
     UC_RISCV_REG_RA, UC_RISCV_REG_A0, UC_RISCV_REG_A0},
    {"68000", UC_ARCH_M68K, UC_MODE_BIG_ENDIAN, UC_CPU_M68K_M68000, UC_M68K_REG_A7, 0, 0,
     UC_M68K_REG_D0},
};

static uint64_t mark, panicked, executed, counted, trace;
static bool is_counting;

static void fail(const char *reason) {
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

static void check(uc_err error) {
  if (error != UC_ERR_OK) fail(uc_strerror(error));
}

static void record(uint64_t address) {
  trace = (trace ^ trace >> 29 ^ address) * UINT64_C(0x9e3779b97f4a7c15);
}

static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *context) {
  (void)uc, (void)size, (void)context;
  if (address == panicked) fail("the program panicked");
  if (++executed > MOST_INSTRUCTIONS) fail("the program does not end");
  if (address == mark) is_counting = !is_counting;
  if (is_counting) counted++, record(address);
}

static void on_access(uc_engine *uc, uc_mem_type type, uint64_t address, int size, int64_t value,
                      void *context) {
  (void)uc, (void)type, (void)size, (void)value, (void)context;
  if (is_counting) record(address);
}

int main(int argc, char **argv) {
  static uint8_t flash[FLASH_SIZE], ram[RAM_SIZE];
  const struct cpu *cpu = NULL;
  for (size_t i = 0; argc == 8 && i < sizeof CPUS / sizeof *CPUS; i++)
    if (!strcmp(argv[1], CPUS[i].name)) cpu = &CPUS[i];
  FILE *image = cpu ? fopen(argv[2], "rb") : NULL;
  if (!image || !fread(flash, 1, sizeof flash, image)) fail("bad arguments");
  const uint32_t thumb = cpu->arch == UC_ARCH_ARM;
  const uint32_t start = strtoul(argv[3], NULL, 0), entry = strtoul(argv[4], NULL, 0);
  mark = strtoul(argv[5], NULL, 0) & ~1ul, panicked = strtoul(argv[6], NULL, 0) & ~1ul;
  const uint32_t argument = strtoul(argv[7], NULL, 0), end = start + FLASH_SIZE - 4;

  uc_engine *uc;
  uc_hook hook;
  check(uc_open(cpu->arch, cpu->mode, &uc));
  check(uc_ctl_set_cpu_model(uc, cpu->model));
  check(uc_mem_map_ptr(uc, start, FLASH_SIZE, UC_PROT_READ | UC_PROT_EXEC, flash));
  check(uc_mem_map_ptr(uc, RAM, RAM_SIZE, UC_PROT_READ | UC_PROT_WRITE, ram));
  check(uc_hook_add(uc, &hook, UC_HOOK_CODE, on_instruction, NULL, 1, 0));
  check(uc_hook_add(uc, &hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_access, NULL, 1, 0));

  memset(ram, PAINT, sizeof ram);
  const uint32_t top = RAM_SIZE - 16, stack = RAM + top, link = end | thumb;
  check(uc_reg_write(uc, cpu->stack_pointer, &stack));
  if (cpu->argument) {
    check(uc_reg_write(uc, cpu->return_address, &link));
    check(uc_reg_write(uc, cpu->argument, &argument));
  } else {
    for (int i = 0; i < 8; i++) ram[top + i] = (i < 4 ? end : argument) >> (24 - 8 * (i % 4));
  }
  check(uc_emu_start(uc, entry | thumb, end, 0, 0));

  uint32_t result, untouched = 0;
  check(uc_reg_read(uc, cpu->result, &result));
  while (untouched < top && ram[untouched] == PAINT) untouched++;
  printf("%" PRIu32 " %" PRIu32 " %" PRIu64 " %" PRIu64 "\n", result, top - untouched, counted, trace);
  return 0;
}
