// One triangle over the whole picture, at the far plane.

in vec3 in_Position;

void main() { gl_Position = vec4(in_Position.xy, 1.0, 1.0); }
