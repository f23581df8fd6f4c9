// Tests a core through its bus and its driver, and prints the cycles that it takes.
//
//   bench VECTORS...
//
// The files are from `carryless vectors`. For the small core, the first and the third curve differ in size.
#include <memory>

#include "driver_bench.h"
#include "fault_bench.h"
#include "instruction_bench.h"
#include "point_bench.h"

int main(int argc, char **argv) {
  // Registers and memory start as noise.
  Verilated::randReset(2), Verilated::randSeed(1);
  std::vector<Vectors> curves, fields;
  for (int i = 1; i < argc; i++) {
    const Vectors vectors(argv[i]);
    (vectors.is_curve() ? curves : fields).push_back(vectors);
  }
  EXPECT(curves.size() > 2 - IS_WIDE && fields.empty() == IS_WIDE);
  const Vectors &first = curves[0], &other = curves[IS_WIDE ? 1 : 2];

  const auto points = std::make_unique<PointBench>();
  for (const Vectors &curve : curves) points->curve(curve);
  for (const Vectors &curve : {first, other}) {
    points->leaves_no_trace(curve), points->unreduced_values(curve);
    for (int round = 0; round < 3; round++) points->random_curve(curve);
  }

  if (!IS_WIDE) {
    const auto instructions = std::make_unique<InstructionBench>();
    for (const Vectors &field : fields) instructions->binary_field(field);
    for (unsigned bits : {2, 64, 128, 256, 521, 576}) instructions->prime_field(bits, true);
    for (unsigned bits : {61, 192, 576}) instructions->prime_field(bits, false);
    instructions->wipes_after_instructions();
  }

  const auto errors = std::make_unique<FaultBench>();
  errors->reset_leaves_no_trace(first);
  errors->scalar_outlasts_other_commands(first);
  errors->dawdles = true;
  errors->faults(first);
  errors->refusals(first);

  const auto driver = std::make_unique<DriverBench>();
  driver->posted_writes(first, other);
  driver->dead_bus(first);
  driver->ecdh_faults(first);
  for (const Vectors &curve : curves) driver->ecdh(curve);
}
