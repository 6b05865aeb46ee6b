#version 330 core

in vec2 v_Uv;
in vec4 v_Color;

uniform sampler2D u_Texture;

out vec4 out_Color;

void main() {
    out_Color = v_Color * texture(u_Texture, v_Uv);
}
