#version 330 core

layout(location = 0) in vec2 in_Position;
layout(location = 1) in vec2 in_Uv;
layout(location = 2) in vec4 in_Color;

uniform vec2 u_Size;
uniform vec2 u_Atlas; // the fonts' part of the texture's height, and one row's

out vec2 v_Uv;
out vec4 v_Color;

void main() {
    gl_Position = vec4(2.0 * in_Position / u_Size - 1.0, 0.0, 1.0);
    // Icons lie below the fonts, and give their row as v - 2.
    v_Uv = vec2(in_Uv.x, in_Uv.y < 1.5 ? in_Uv.y * u_Atlas.x : u_Atlas.x + (in_Uv.y - 2.0) * u_Atlas.y);
    v_Color = in_Color;
}
