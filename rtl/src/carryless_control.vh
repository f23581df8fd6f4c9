// The lines of the program that the sequencer runs itself. A line that looks at a result waits for it.
localparam [3:0] TAKE_SPAN = 4'd0;  // the result is TAIL: note its length, or fail
localparam [3:0] TEST = 4'd1;  // flag = the result is zero
localparam [3:0] NEEDS_B = 4'd2;  // fail if the flag is set
localparam [3:0] NEEDS_ZERO = 4'd3;  // fail unless it is; a check of the point ends here
localparam [3:0] JUMP_IF_FLAG = 4'd4;
localparam [3:0] JUMP = 4'd5;
localparam [3:0] SWAP_BY_SCALAR = 4'd6;  // exchange the points if bit `count` of the scalar is set
localparam [3:0] SWAP_BY_FLAG = 4'd7;
localparam [3:0] UNSWAP = 4'd8;  // also sets `count` to the top bit that m - 1 can have
localparam [3:0] LOOP = 4'd9;  // count down, and jump unless it was 0
localparam [3:0] EXTEND_CHAIN = 4'd10;  // repeats = chain; then append bit `count` of m - 1 to chain
localparam [3:0] REPEAT = 4'd11;  // count repeats down, and jump if any are left
localparam [3:0] JUMP_IF_EVEN = 4'd12;  // if chain is
localparam [3:0] FINISH = 4'd13;
