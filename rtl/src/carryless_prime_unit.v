// Arithmetic in GF(p), one step on words at a time. Operands must be below p.
//
// A sum, a difference or a Montgomery product goes to T. Then T - p, or for a difference T + p, goes to Q,
// and the carries choose between the two. The product is scanned by columns, with its quotient in Q.
module carryless_prime_unit (
    input wire clock,
    input wire reset,
    input wire [3:0] words,

    // The instruction must hold still until the unit is idle again.
    input wire start,
    input wire [3:0] op,
    input wire [4:0] d,
    input wire [4:0] a,
    input wire [4:0] b,
    output wire idle,

    output reg [17:0] read_addresses,
    input wire [127:0] read_data,
    output reg write,
    output reg [8:0] write_address,
    output reg [63:0] write_data
);
  `include "carryless_small_codes.vh"

  localparam [2:0] IDLE = 3'd0;
  localparam [2:0] COMBINE = 3'd1;  // T[i] = a[i] +- b[i]
  localparam [2:0] CORRECT = 3'd2;  // Q[i] = T[i] -+ p[i]
  localparam [2:0] CHOOSE = 3'd3;  // d[i] = Q[i] or T[i]
  localparam [2:0] SHIFT = 3'd4;  // the column's word leaves the sum, for T[column - n]
  localparam [2:0] PRODUCT = 3'd5;  // sum += a[i] * b[j]
  localparam [2:0] QUOTIENT = 3'd6;  // Q[i] = -sum/p modulo 2^64
  localparam [2:0] MULTIPLE = 3'd7;  // sum += Q[i] * p[j]

  reg [2:0] step;
  // One bit for each cycle of a step. Words arrive in cycle 3, and a product is whole in cycle 10.
  reg [10:0] cycle;
  reg [3:0] i, j, top;
  reg [4:0] column;
  reg carry, first_carry, subtracts, takes_correction;
  // A column has at most 18 products.
  reg [132:0] sum;

  wire [63:0] from_a = read_data[63:0], from_b = read_data[127:64];
  wire is_sub = op == OP_PRIME_SUB;
  wire is_upper = column > {1'b0, top};
  wire ends = step > SHIFT ? cycle[10] : cycle[4];
  assign idle = step == IDLE && !write;

  always @(posedge clock)
    case (step)
      COMBINE: read_addresses <= {b, i, a, i};
      CORRECT: read_addresses <= {MODULUS, i, T, i};
      CHOOSE: read_addresses <= {Q, i, T, i};
      PRODUCT: read_addresses <= {b, j, a, i};
      QUOTIENT: read_addresses <= {MODULUS, MONTGOMERY_WORD, T, i};
      default: read_addresses <= {MODULUS, j, Q, i};
    endcase

  // 64 by 16 bits a cycle, from the top, in four multipliers of the size that FPGAs have.
  reg [63:0] left, right, even, odd;
  reg [79:0] row;
  reg [127:0] product;
  always @(posedge clock) begin
    left <= step == QUOTIENT ? sum[63:0] : step == IDLE ? 64'd0 : from_a;
    right <= !cycle[3] ? right << 16 : subtracts ? ~from_b : from_b;
    even <= {{16'd0, left[47:32]} * right[63:48], {16'd0, left[15:0]} * right[63:48]};
    odd <= {{16'd0, left[63:48]} * right[63:48], {16'd0, left[31:16]} * right[63:48]};
    row <= {16'd0, even} + {odd, 16'd0};
    product <= cycle[5] ? 128'd0 : (product << 16) + {48'd0, row};
  end

  wire [64:0] added = {1'b0, left} + {1'b0, right} + {64'd0, carry};

  always @(posedge clock) begin
    top <= words - 4'd1;
    cycle <= ends || step == IDLE ? {10'd0, start || step != IDLE} : cycle << 1;
    write <= ends && step != IDLE && step != PRODUCT && step != MULTIPLE && (step != SHIFT || is_upper);
    case (step)
      SHIFT: {write_address, write_data} <= {T, column[3:0] - words, sum[63:0]};
      QUOTIENT: {write_address, write_data} <= {Q, i, product[63:0]};
      CHOOSE: {write_address, write_data} <= {d, i, takes_correction ? right : left};
      default: {write_address, write_data} <= {step == COMBINE ? T : Q, i, added[63:0]};
    endcase

    if (step == IDLE) begin
      {i, j, column, sum, first_carry, takes_correction} <= 0;
      {carry, subtracts} <= {2{is_sub}};
      if (start) step <= op == OP_PRIME_MUL ? PRODUCT : COMBINE;
    end else if (ends) begin
      case (step)
        PRODUCT: step <= j == 0 ? QUOTIENT : MULTIPLE;
        QUOTIENT: step <= MULTIPLE;
        MULTIPLE: {step, i, j} <= {j == 0 || i == top ? SHIFT : PRODUCT, i + 4'd1, j - 4'd1};
        SHIFT: begin
          column <= column + 5'd1;
          {i, j} <= column < {1'b0, top} ? {4'd0, column[3:0] + 4'd1} : {column[3:0] - top + 4'd1, top};
          if (column < {top, 1'b0}) step <= PRODUCT;
          if (column == {top, 1'b1})
            {step, i, first_carry, carry, subtracts} <= {CORRECT, 4'd0, sum[64], 2'b11};
        end
        default: begin
          {i, carry} <= {i + 4'd1, added[64]};
          if (i == top) begin
            {step, i} <= {step == CHOOSE ? IDLE : step + 3'd1, 4'd0};
            {carry, subtracts} <= {2{step == COMBINE && !is_sub}};
            // A carry out of a subtraction means that it did not borrow.
            first_carry <= added[64];
            takes_correction <= is_sub ? !first_carry : first_carry || added[64];
          end
        end
      endcase
      if (step == SHIFT) sum <= sum >> 64;
      if (step == PRODUCT || step == MULTIPLE) sum <= sum + {5'd0, product};
    end
    if (reset) {step, write} <= {IDLE, 1'b0};
  end
endmodule
