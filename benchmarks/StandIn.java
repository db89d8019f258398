import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** stand_in.py on the JDK's HttpServer, which the mod uses. It prints its port. */
public class StandIn {
    private static final Pattern ID = Pattern.compile("\"id\": ?(\"[^\"]*\")");

    public static void main(String[] args) throws IOException {
        String state = Files.readString(Path.of("player_state.json"));
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/status", call -> answer(call, "{\"status\":\"running\",\"platform\":\"neoforge\"}"));
        server.createContext("/execute", call -> {
            Matcher id = ID.matcher(new String(call.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            id.find();
            answer(call, "{\"id\":" + id.group(1) + ",\"status\":\"success\",\"data\":" + state + "}");
        });
        server.start();
        System.out.println(server.getAddress().getPort());
    }

    private static void answer(HttpExchange call, String reply) throws IOException {
        byte[] body = reply.getBytes(StandardCharsets.UTF_8);
        call.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
        call.sendResponseHeaders(200, body.length);
        call.getResponseBody().write(body);
        call.close();
    }
}
