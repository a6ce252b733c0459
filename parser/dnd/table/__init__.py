"""What the table says of acts and fighters."""
