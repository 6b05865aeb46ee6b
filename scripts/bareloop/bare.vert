#version 330 core

layout(location = 0) in vec4 in_Position;
layout(location = 1) in mat3x4 in_Rows;

uniform mat4 u_Clip;

void main() {
    gl_Position = u_Clip * vec4(in_Position * in_Rows, 1.0);
}
