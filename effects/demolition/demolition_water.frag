in vec3 ray;
out vec4 pixel;

void main()
{
    pixel = vec4(reflect_over(ray, water_color), 1.0);
}
