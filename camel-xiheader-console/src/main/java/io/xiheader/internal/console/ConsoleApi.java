// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console;

import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.backend.StatisticsHistory;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.console.login.ConsoleAuthenticator;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.internal.console.monitor.DocumentEdits;
import io.xiheader.internal.console.monitor.MessageMonitor;
import io.xiheader.internal.console.monitor.QueueOverview;
import io.xiheader.internal.console.monitor.RecordsApi;
import io.xiheader.internal.console.rules.InputHelp;
import io.xiheader.internal.console.rules.PrioritiesApi;
import io.xiheader.internal.console.rules.RulesTrial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The operations of the JSON API, and who may call each. */
public final class ConsoleApi {
    private static final String NUMBER = "(\\d{1,18})";
    private static final String REPAIR = "messages/(restart|cancel|resend|prioritize)";

    private final ConsoleAuthenticator access;
    private final ChangeAnswers answers = new ChangeAnswers();
    private final RecordsApi records;
    private final List<Operation> operations = new ArrayList<>();

    private record Operation(String method, Pattern path, boolean adminOnly, Handler handler) {}

    private record Call(ApiRequest request, ConsoleUser user, Matcher path) {
        long number(int group) {
            return Long.parseLong(path.group(group));
        }
    }

    private interface Handler {
        /** A {@link ApiResponse}, or else a value to send as JSON. */
        Object handle(Call call) throws IOException;
    }

    public ConsoleApi(ConsoleAuthenticator access, ConsoleBackend backend, StatisticsHistory history) {
        this.access = access;
        this.records = new RecordsApi(backend);
        QueueOverview overview = new QueueOverview(backend, history);
        MessageMonitor monitor = new MessageMonitor(backend);
        DocumentEdits edits = new DocumentEdits(backend);
        PrioritiesApi priorities = new PrioritiesApi(backend);
        InputHelp help = new InputHelp(backend);
        RulesTrial trial = new RulesTrial(backend);

        anyone("GET", "session", call -> access.describe(call.request, call.user));
        anyone("DELETE", "session", call -> access.signOut(call.request));
        anyone("GET", "overview", call -> overview.now(call.user));
        anyone("GET", "history", call -> overview.history(call.request));
        anyone("GET", "messages", call -> monitor.search(call.request, call.user));
        anyone("GET", "messages/" + NUMBER, call -> monitor.show(call.number(1), call.user));
        payload("documents/" + NUMBER, call -> monitor.download(call.number(1), call.number(3)));
        payload("documents/" + NUMBER + "/text", call -> monitor.text(call.number(1), call.number(3)));
        payload("original", call -> edits.downloadOriginal(call.number(1)));
        payload("original/text", call -> edits.originalText(call.number(1)));
        anyone("GET", REPAIR + "/count", call -> monitor.count(call.path.group(1), call.request));
        anyone("GET", "messages/" + NUMBER + "/kept", call -> records.kept(call.number(1)));
        payload("kept/(sent|response)", call -> records.download(call.number(1), call.path.group(3)));
        payload("kept/(sent|response)/text", call -> records.text(call.number(1), call.path.group(3)));
        anyone("GET", "refusals", call -> records.refusals(call.request, call.user));
        anyone("GET", "counts", call -> records.counts());
        anyone("GET", "priorities", call -> priorities.read(call.user));
        anyone("GET", "attributes", call -> help.attributes());
        anyone("GET", "changes", call -> records.changes(call.request));
        anyone("POST", "try", call -> trial.run(call.request, call.user));
        admin("POST", REPAIR, call -> monitor.repair(call.path.group(1), call.request, call.user));
        admin("PUT", "messages/" + NUMBER + "/document", call -> edits.edit(call.number(1), call.request, call.user));
        admin("POST", "receivers/pause", call -> monitor.pause(call.request, call.user));
        admin("POST", "receivers/resume", call -> monitor.resume(call.request, call.user));
        admin("PUT", "priorities", call -> priorities.save(call.request, call.user));
        admin("POST", "priorities/file", call -> priorities.download(call.request));
    }

    ApiResponse answer(String path, ApiRequest request) throws IOException {
        if (!request.isRead() && !Set.of("", "same-origin").contains(request.header("Sec-Fetch-Site"))) {
            throw new ApiException(403, "csrf", "The request comes from a page of another site");
        }
        if (path.equals("session") && request.method().equals("POST")) {
            return access.signIn(request);
        }
        ConsoleUser user = access.identify(request);
        if (path.equals("answer") && request.method().equals("POST") && user.admin()) {
            return answers.repeat(request, user);
        }
        List<String> allowed = new ArrayList<>();
        for (Operation operation : operations) {
            Matcher matcher = operation.path.matcher(path);
            if (!matcher.matches()) {
                continue;
            }
            if (operation.method.equals(request.method())) {
                Call call = new Call(request, user, matcher);
                return user.admin()
                        ? answers.once(request, user, () -> perform(operation, call))
                        : perform(operation, call);
            }
            allowed.add(operation.method);
        }
        throw allowed.isEmpty()
                ? ApiException.notFound("There is no such operation")
                : ApiException.wrongMethod(String.join(", ", allowed));
    }

    private static ApiResponse perform(Operation operation, Call call) throws IOException {
        if (operation.adminOnly && !call.user.admin()) {
            throw new ApiException(403, "read-only", "This login may look, but not change anything");
        }
        Object result = operation.handler.handle(call);
        return result instanceof ApiResponse response ? response : ApiResponse.json(result);
    }

    private void anyone(String method, String path, Handler handler) {
        operations.add(new Operation(method, Pattern.compile(path), false, handler));
    }

    /** A path below a message's that shows a document. That is a right of its own, and is logged. Its groups start at 3. */
    private void payload(String path, Handler handler) {
        anyone("GET", "messages/" + NUMBER + "/(" + path + ")", call -> {
            if (!call.user.readsPayloads()) {
                throw new ApiException(403, "no-payloads", "This login may not read the documents of messages");
            }
            Object document = handler.handle(call);
            records.logRead(call.user, call.number(1), call.path.group(2));
            return document;
        });
    }

    private void admin(String method, String path, Handler handler) {
        operations.add(new Operation(method, Pattern.compile(path), true, handler));
    }
}
