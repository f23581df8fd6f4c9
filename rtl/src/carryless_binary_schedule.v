// Turns each instruction in GF(2^m) into terms, one set a cycle.
//
// Elements have n words, and are kept modulo f * x^s = x^(64n) + TAIL. A product is summed a diagonal at a
// time, from the top: diagonal k has the products a[i] * b[j] with i + j = k, and closing it completes word
// k + 1. A word above the n-th is not stored but folded, as in Shen, Jin and You's unbalanced reduction:
// diagonal k also has TAIL[i] * word[n + j]. From the top down, each such word is folded just once.
module carryless_binary_schedule #(
    parameter LANES = 1
) (
    input wire clock,
    input wire reset,
    input wire [3:0] words,
    // The words of TAIL, which must be fewer than `words`.
    input wire [3:0] span,

    // An instruction may start in any cycle that is `free`.
    output wire free,
    input wire start,
    input wire [3:0] start_op,
    input wire [4:0] start_d,
    input wire [4:0] start_a,
    input wire [4:0] start_b,

    output reg active,
    output reg [3:0] op,
    output reg [4:0] d,
    output reg [18*LANES-1:0] read_addresses,

    // This cycle's terms, whose addresses follow in the next.
    output reg [LANES-1:0] lanes,
    output reg folding,
    output reg [3:0] j,
    output wire closes,
    output wire finishes,
    // The word that is being completed.
    output reg [4:0] word
);
  `include "carryless_small_codes.vh"

  localparam [3:0] STRIDE = LANES[3:0];

  reg [4:0] a, b;
  reg is_mul, is_square, may_fold;
  // On this diagonal i goes up from `low`, and j down from `high`. In a linear operation `high` is 0.
  reg [3:0] low, high, i;
  // A bit for each product of the diagonal, and for each that is still to come. These and the flags are
  // worked out a cycle ahead, as `free` would otherwise set the clock.
  reg [8:0] terms, remaining;
  reg has_folds, is_last, ends_folds, waits;
  // A word can be folded three cycles after it closes. These count the closed ones down to word n.
  reg [3:0] open_words, unready;
  reg [3:0] span_less_one, span_less_two;

  wire starts_square = start_op == OP_SQUARE || start_op == OP_SQUARE_SUM;
  wire starts_product = starts_square || start_op == OP_MUL;
  wire [3:0] top = words - 4'd1;
  wire [3:0] next_low = low == 0 ? 4'd0 : low - 4'd1;
  wire [3:0] next_high = low == 0 ? high - 4'd1 : high;
  wire [8:0] next_terms = !is_mul ? 9'd1 : low == 0 ? terms >> 1 : {terms[7:0], 1'b1};

  wire ends_products = !remaining[LANES];
  assign closes = active && (folding ? !waits && ends_folds : ends_products && !has_folds);
  assign finishes = closes && is_last;
  assign free = !active || finishes;

  always @(posedge clock) begin
    {span_less_one, span_less_two} <= {span - 4'd1, span - 4'd2};
    unready <= open_words;
    if (closes) begin
      {low, high, i, j} <= {next_low, next_high, next_low, next_high};
      {terms, remaining} <= {2{next_terms}};
      word <= word - 5'd1;
      folding <= 1'b0;
      has_folds <= may_fold && low <= span && span != 0;
      is_last <= word == 2;
      if (open_words != 0) open_words <= open_words - 4'd1;
    end else if (folding) begin
      waits <= waits ? j < unready : j <= unready;
      if (!waits) {i, j, ends_folds} <= {i + 4'd1, j - 4'd1, j == 1 || i == span_less_two};
    end else if (ends_products) begin
      {folding, i, j} <= {1'b1, low, high};
      {waits, ends_folds} <= {high < unready, high == 0 || low == span_less_one};
    end else begin
      {i, j, remaining} <= {i + STRIDE, j - STRIDE, remaining >> LANES};
    end

    if (free) begin
      {op, d, a, b} <= {start_op, start_d, start_a, start_b};
      is_mul <= start_op == OP_MUL;
      is_square <= starts_square;
      may_fold <= starts_product || start_op == OP_ALIGN;
      {low, i} <= {2{top}};
      {high, j} <= {2{starts_product ? top : 4'd0}};
      word <= starts_product ? {top, 1'b1} : {1'b0, words};
      {terms, remaining} <= {2{9'd1}};
      {open_words, unready} <= {2{starts_product ? words : 4'd1}};
      {folding, has_folds, is_last} <= 3'b0;
    end
    active <= !reset && (start || !free);
  end

  // A square has only a[k/2]^2, on the even diagonals.
  wire [3:0] index = is_square ? word[4:1] : i;
  always @* begin
    lanes = active && !folding ? remaining[LANES-1:0] : 0;
    lanes[0] = active && (folding ? !waits : !is_square || word[0]);
  end

  integer port;
  always @(posedge clock) begin
    for (port = 1; port < LANES; port = port + 1)
      read_addresses[18*port+:18] <= {b, j - port[3:0], a, i + port[3:0]};
    read_addresses[17:0] <= {b, is_mul ? j : index, folding ? {TAIL, i} : {a, index}};
  end
endmodule
