// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static io.xiheader.internal.mapping.graphical.Box.call;
import static io.xiheader.internal.mapping.graphical.Box.constant;
import static io.xiheader.internal.mapping.graphical.Box.source;
import static io.xiheader.internal.mapping.graphical.Draft.MANY;
import static io.xiheader.internal.mapping.graphical.Draft.field;
import static io.xiheader.internal.mapping.graphical.Draft.function;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserFunctionsTest {
    @TempDir
    Path folder;

    @Test
    void functionReadsTheHeaderAndSetsTheDynamicConfiguration() throws IOException {
        Mapping mapping = new Draft(folder)
                .functions(function("sender", 0, """
                        Map all = container.getTransformationParameters();
                        ((DynamicConfiguration) all.get(StreamTransformationConstants.DYNAMIC_CONFIGURATION))
                                .put(DynamicConfigurationKey.create("urn:file", "Name"), prefix + (number + 1));
                        container.getTrace().addInfo("set");
                        return (String) all.get(StreamTransformationConstants.SENDER_SERVICE);
                        """, "2 String prefix", "0 int number"))
                .out(field("A", 1, 1, call("own.keysender", constant("6")).with("prefix", "$Prefix")))
                .load();
        MappingRun run = new MappingRun(XiHeader.builder()
                        .set(HeaderField.SENDER_SERVICE, "ERP")
                        .build())
                .parameters(Map.of("Prefix", "p"));

        assertThat(Draft.run(mapping, run, "<In/>")).isEqualTo("<Out><A>ERP</A></Out>");
        assertThat(run.dynamicConfiguration()).containsValue("p7");
    }

    @Test
    void sharedBrickIsComputedOnceAndEachMessageStartsAfresh() throws IOException {
        Mapping mapping = new Draft(folder)
                .functions(
                        "<globals><javaText>int calls;</javaText></globals>",
                        function("next", 0, "return a + ++calls;", "0 String a"))
                .out(
                        field("A", 0, 9, call("own.keynext", source("/In/V")).with("id", "r1")),
                        field("B", 0, 9, call("").with("id", "r1")))
                .load();

        assertThat(IntStream.range(0, 50).parallel().mapToObj(i -> {
                    try {
                        return Draft.run(mapping, new MappingRun(XiHeader.EMPTY), "<In><V>a</V><V>b</V></In>");
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }))
                .containsOnly("<Out><A>a1</A><A>b2</A><B>a1</B><B>b2</B></Out>");
    }

    @Test
    void contextFunctionHasSeveralResultsAndMayAddContexts() throws IOException {
        Draft draft = new Draft(folder)
                .functions(function("split", 1, """
                        for (int i = 0; i < values.length; i++) {
                            if (i > 0) texts.addContextChange();
                            if (values[i].isEmpty()) nodes.addSuppress(); else nodes.addValue("");
                            texts.addValue(values[i] + values.length);
                        }""", "0 String values", "1 ResultList nodes", "1 ResultList texts"))
                .out(field(
                        "L",
                        0,
                        MANY,
                        call("own.keysplit", source("/In/V")).with("id", "r1"),
                        field("A", 1, 1, call("").with("id", "r1").with("from", "1"))));

        assertThat(draft.run("<V>a</V><V/><V>c</V>")).isEqualTo("<L><A>a3</A></L><L><A>c3</A></L>");
    }

    @Test
    void libraryIsInitialisedAndCleanedUpAndNeedsOnlyWhatIsCalled() throws IOException {
        String storage = "<functionstorage><imports>import com.absent.Tool;</imports>"
                + "<init><functionmodel><implementation><javaText>container.setParameter(\"k\", \"set\");</javaText></implementation></functionmodel></init>"
                + "<cleanup><javaText>container.getOutputParameters().setValue(\"done\", \"yes\");</javaText></cleanup>"
                + function("outer", 0, "return inner(container);")
                + function("inner", 0, "return (String) container.getGlobalContainer().getParameter(\"k\");")
                + function("unused", 0, "return Tool.name();") + "</functionstorage>";
        Mapping mapping = new Draft(folder)
                .library(
                        "lib",
                        "<libref><ref><key><key typeID='FUNC_LIB'><elem>Common</elem></key></key></ref></libref>")
                .file(
                        "Common.xml",
                        "<xiObj><content><FunctionLibrary><MetaData>" + Draft.blob("metaData.xml", storage)
                                + "</MetaData></FunctionLibrary></content></xiObj>")
                .out(field("A", 1, 1, call("lib.keyouter")))
                .load();
        MappingRun run = new MappingRun(XiHeader.EMPTY);

        assertThat(Draft.run(mapping, run, "<In/>")).isEqualTo("<Out><A>set</A></Out>");
        assertThat(run.outputParameters()).containsEntry("done", "yes");
    }

    @Test
    void compilerErrorNamesTheFunctionAndItsLine() {
        Draft draft = new Draft(folder)
                .functions(function("broken", 0, "String a = \"\";\nreturn Absent.of(a);"))
                .out(field("A", 1, 1, call("own.keybroken")));

        assertThatThrownBy(draft::load).hasMessageContainingAll("/Out/A", "broken, line 2: Absent cannot be resolved");
    }

    @Test
    void missingClassIsNamed() {
        Draft draft = new Draft(folder)
                .functions("<imports>import com.absent.Tool;</imports>", function("name", 0, "return Tool.name();"))
                .out(field("A", 1, 1, call("own.keyname")));

        assertThatThrownBy(draft::load).hasMessageContaining("the class com.absent.Tool is not on the class path");
    }

    @Test
    void exceptionNamesFieldAndFunctionAndStaysTheCause() {
        Draft draft = new Draft(folder)
                .functions(function(
                        "check", 0, "throw new StreamTransformationException(\"No plant \" + a);", "0 String a"))
                .out(field("A", 1, 1, call("own.keycheck", source("/In/V"))));

        assertThatThrownBy(() -> draft.run("<V>9</V>"))
                .hasMessageContainingAll("/Out/A fails at check", "No plant 9", "/In/V: [\"9\"]")
                .hasRootCauseMessage("No plant 9");
    }

    @Test
    void nullIsAnOpenCase() throws IOException {
        Draft draft = new Draft(folder)
                .functions(function("none", 0, "return null;"))
                .out(field("A", 0, 1, call("own.keynone")));

        assertThatThrownBy(() -> draft.run("")).hasMessageContainingAll("none", "reading.nullResult=suppress");
        assertThat(draft.option("reading.nullResult", "suppress").run("")).isEmpty();
        assertThat(draft.option("reading.nullResult", "empty").run("")).isEqualTo("<A/>");
    }
}
