// Small circuits whose cells and longest paths are known, for the tests of `pqcortex synth`.

// 32 words that are read without a clock: a RAM32M for each 6 bits.
module lookup (
    input  logic        clk, write,
    input  logic [4:0]  write_address, read_address,
    input  logic [11:0] data,
    output logic [11:0] word
);
  logic [11:0] words[32];
  always_ff @(posedge clk) if (write) words[write_address] <= data;
  assign word = words[read_address];
endmodule

// One DSP, with no LUT.
module accumulator (
    input  logic        clk, first,
    input  logic [11:0] a, b,
    output logic [29:0] total
);
  logic [11:0] held_a, held_b;
  logic [23:0] product;
  always_ff @(posedge clk) begin
    held_a <= a;
    held_b <= b;
    product <= held_a * held_b;
    total <= (first ? 0 : total) + 30'(product);
  end
endmodule

// The longest path passes two LUT RAMs and a carry chain. A BRAM feeds a DSP.
module planted (
    input  logic        clk, write, first,
    input  logic [9:0]  address,
    input  logic [11:0] data,
    output logic [23:0] sum,
    output logic [29:0] total,
    output logic        single_bit
);
  logic [11:0] pointer, addend, factor, block[1024];
  logic single[64];
  lookup near (.clk, .write, .write_address(address[4:0]), .read_address(address[9:5]), .data,
               .word(pointer));
  lookup far (.clk, .write(first), .write_address(address[4:0]),
              .read_address(pointer[4:0] ^ pointer[10:6]), .data, .word(addend));
  accumulator mac (.clk, .first, .a(factor), .b(data), .total);
  always_ff @(posedge clk) begin
    sum <= sum + 24'(addend);
    if (write) block[address] <= data;
    factor <= block[sum[9:0]];
    if (first) single[address[5:0]] <= data[0];
  end
  assign single_bit = single[address[5:0]];
endmodule

(* keep_hierarchy *)
module parity (input logic [1:0] pair, output logic odd);
  assign odd = ^pair;
endmodule

// Flattened first, `odd` would be one LUT, and it is three. Each RAM has a single port.
module kept #(parameter int BITS = 1) (
    input  logic            clk, write,
    input  logic [7:0]      address,
    input  logic [BITS-1:0] data,
    output logic            odd,
    output logic [BITS-1:0] word
);
  logic [BITS-1:0] shallow[128], deep[256];
  logic [1:0] halves;
  parity low (.pair(address[1:0]), .odd(halves[0]));
  parity high (.pair(address[3:2]), .odd(halves[1]));
  parity both (.pair(halves), .odd);
  always_ff @(posedge clk) if (write) shallow[address[6:0]] <= data;
  always_ff @(posedge clk) if (write) deep[address] <= shallow[address[6:0]];
  assign word = deep[address];
endmodule

// A ROM that takes the whole width of a BRAM, with an adder behind its upper half alone.
module wide_rom (
    input  logic        clk,
    input  logic [8:0]  address,
    output logic [17:0] low, sum
);
  (* rom_style = "block" *) logic [35:0] words[512];
  logic [35:0] word;
  initial for (int i = 0; i < 512; i++) words[i] = 36'((64'(i) * 64'h9e3779b97f4a7c15) >> 20);
  always_ff @(posedge clk) begin
    word <= words[address];
    sum <= sum + word[35:18];
  end
  assign low = word[17:0];
endmodule

module looped (input logic a, b, output logic y);
  assign y = (y & a) ^ b;
endmodule
