// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.internal.cli.Cli;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingCommandsTest {
    private static final Path ORDER = Cli.EXAMPLES.resolve("rush-order.xi");

    @TempDir
    Path folder;

    private Path rules;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static String block(String language, String holding) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/mappings.md")))
                .results()
                .map(found -> found.group(1))
                .filter(text -> text.contains(holding))
                .findFirst()
                .orElseThrow();
    }

    @BeforeEach
    void saveTheManualsExample() throws IOException {
        rules = write("rules.yaml", block("yaml", "valueMappings"));
        write("values.csv", block("csv", "group"));
        write("mappings/order.xsl", block("xml", "xsl:stylesheet"));
    }

    private static String output(Object... words) {
        PrintStream before = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes));
        try {
            Cli run = Cli.run(words);
            assertThat(run.exit()).as(run.err()).isZero();
        } finally {
            System.setOut(before);
        }
        return bytes.toString(UTF_8);
    }

    @Test
    void mapRunsTheManualsExampleAndDescribesIt() throws IOException {
        Path order = write("order.xml", "<Order xmlns='urn:example:orders'><Country>CH</Country></Order>");
        Path stylesheet = folder.resolve("mappings/order.xsl");

        assertThat(output(
                        "map",
                        stylesheet,
                        order,
                        "--rules",
                        rules,
                        "--param",
                        "Plant=1000",
                        "--header",
                        "SenderService=SHOP"))
                .endsWith("<Delivery from=\"SHOP\"><Plant>1000</Plant><Country>756</Country></Delivery>");
        assertThat(Cli.run("map", stylesheet).out()).contains("XSLT 1.0", "Parameters: SenderService, Plant");
        assertThat(Cli.run("map", stylesheet, order).err()).contains("No value mapping leads from 'CH'");
    }

    @Test
    void checkLoadsMappingsAndValueMappings() throws IOException {
        assertThat(Cli.run("check", rules).exit()).isZero();
        write("mappings/order.xsl", "<broken");
        Files.delete(folder.resolve("values.csv"));

        Cli checked = Cli.run("check", rules);

        assertThat(checked.exit()).isEqualTo(1);
        assertThat(checked.err()).contains("order.xsl, line 1", "values.csv: no such file");
    }

    @Test
    void libAddsTheJarOfAJavaMapping() throws Exception {
        Path source = write("Upper.java", block("java", "class Upper"));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Path lib = Files.createDirectory(folder.resolve("lib"));
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(lib.resolve("upper.jar")))) {
            jar.putNextEntry(new JarEntry("Upper.class"));
            Files.copy(folder.resolve("Upper.class"), jar);
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();

        assertThat(Cli.run("map", "class:Upper").err()).contains("--lib");
        try {
            assertThat(output("map", "class:Upper", write("in.txt", "abc"), "--lib", lib))
                    .isEqualTo("ABC");
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void testComparesWithWhatPiSentByPath() throws IOException {
        Path cases = write("cases/order.xi.expected", "ERP").getParent();
        Files.copy(ORDER, cases.resolve("order.xi"));
        write("cases/order.xi.sent/ERP.xml", """
                <Delivery from='SHOP' at='12:00'>
                  <Plant>2000</Plant> <Country>756</Country> <Stamp/>
                </Delivery>""");

        Cli differs = Cli.run("test", "--rules", rules, cases, "--update");

        assertThat(differs.exit()).isEqualTo(1);
        assertThat(differs.out())
                .contains(
                        "ERP: /Delivery/@at: PI sent '12:00', the mapping gives none",
                        "ERP: /Delivery/Plant: PI sent '2000', the mapping gives '1000'",
                        "ERP: /Delivery/Stamp: is missing")
                .doesNotContain("Country");

        write("cases/order.xi.ignore", "\uFEFF# set by the clock\r\n@at\r\nStamp\r\n");
        assertThat(Cli.run("test", "--rules", rules, cases, "--ignore", "/Delivery/Plant")
                        .out())
                .contains("1 passed, 0 failed");

        write("cases/order.xi.sent/ERP.2.xml", "<Delivery/>");
        assertThat(Cli.run("test", "--rules", rules, cases).out())
                .contains("ERP.2: PI sent this document, and the rules give none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <p:a xmlns:p='u'><b/></p:a> | <a xmlns='u'><!--c--> <b xmlns=''></b></a> |
            <a><b/><c/></a>             | <a><c/><b/></a>          | /a/c: stands where PI sent /a/b
            <a><b>1</b><b>2</b></a>     | <a><b>1</b><b>2 </b></a> | /a/b[2]: PI sent '2', the mapping gives '2 '
            <a xmlns='u'/>              | <a/>                     | /a (namespace): PI sent 'u', the mapping gives ''
            a;1                         | a;2                      | line 1, byte 3: PI sent 'a;1', the mapping gives 'a;2'
            """)
    void documentsDifferByWhatTheySay(String sent, String mapped, String difference) throws IOException {
        assertThat(DocumentDiff.of(Content.of(sent.getBytes(UTF_8)), Content.of(mapped.getBytes(UTF_8)), List.of()))
                .isEqualTo(Stream.ofNullable(difference).toList());
    }
}
