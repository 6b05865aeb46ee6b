in vec2 v_Fade;
flat in vec4 v_Tint;

out vec4 out_Color;

void main() {
    float left = max(1.0 - length(v_Fade), 0.0);
    out_Color = vec4(v_Tint.rgb, v_Tint.a * min(1.6 * left * left, 1.0));
}
