#version 330 core

out vec4 out_Color;

void main() {
    out_Color = vec4(1.0);
}
