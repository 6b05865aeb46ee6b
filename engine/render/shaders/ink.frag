uniform vec4 u_Ink;

out vec4 out_Color;

void main() { out_Color = u_Ink; }
