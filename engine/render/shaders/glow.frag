in vec2 v_At;
flat in vec3 v_Glow;

out vec4 out_Color;

void main() {
    float left = max(1.0 - dot(v_At, v_At), 0.0);
    out_Color = vec4(v_Glow * left * left, 0.0);
}
