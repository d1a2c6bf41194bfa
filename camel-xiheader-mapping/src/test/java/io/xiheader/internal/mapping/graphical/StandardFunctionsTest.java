// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static io.xiheader.internal.mapping.graphical.Box.call;
import static io.xiheader.internal.mapping.graphical.Box.constant;
import static io.xiheader.internal.mapping.graphical.Box.source;
import static io.xiheader.internal.mapping.graphical.Draft.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a slash separates contexts and a semicolon inputs. ∅ is an empty context, _ the empty text, S SUPPRESS. */
class StandardFunctionsTest {
    private static final String SHOW = Draft.function("show", 2, """
            StringBuilder text = new StringBuilder("/");
            for (String entry : queue) {
                text.append(entry.equals(ResultList.CC) ? "/" : entry.equals(ResultList.SUPPRESS) ? "S,"
                        : entry.equals(ResultList.XSI_NIL) ? "nil," : entry.isEmpty() ? "_," : entry + ",");
            }
            String all = (text + "/").replace(",/", "/").replaceAll("/(?=/)", "/∅");
            result.addValue(all.substring(1, all.length() - 1));
            """, "0 String queue", "1 ResultList result");

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} of {1}")
    @CsvSource(delimiter = '|', textBlock = """
            concat                         | 1,2,3/4,5,6 ; a,b/c,d           | 1a,2b,3b/4c,5d,6d
            concat                         | a,b,c ; 5,S,7                   | a5,S,c7
            concat                         | 5,S ; x,y,z                     | 5x,S,S
            concat delimeter=-             | a/∅/nil ; b/c/d                 | a-b/∅/nil
            mapWithDefault default_value=D | a/b,c/∅/d                       | a/b,c/D/d
            mapWithDefault default_value=D | 5/S/∅/_                         | 5/S/D/_
            removeContexts                 | a/∅/_/b                         | a,_,b
            collapseContexts               | 3,2/10,11/7/∅                   | 3,10,7,_
            collapseContexts               | 5/S/7                           | 5,S,7
            exists                         | a,b/∅/_/S                       | true,true/false/true/true
            SplitByValue type=0            | a,a,_,b,_                       | a/a/_/b/_
            SplitByValue type=2            | a,a,_,b,_                       | a,a/_/b/_
            SplitByValue type=1            | a,a,_,b,_                       | a,a/b/∅
            useOneAsMany                   | E/I/E ; 1,2,3/4,5/6 ; 1,2/3/4,5/6 | E,E/E/I,I/E
            formatByExample                | a/b,c ; 1,2/∅/3                 | a,b/∅/c
            ifWithoutElse keepss=true      | true,false,true ; x,y           | x,S,y
            ifWithoutElse keepss=false     | true,false,true ; x,y           | x,y
            ifSWithoutElse keepss=true     | true,S,0 ; x                    | x,S,S
            iF                             | a/∅/c ; true/false/S ; x/y/z    | a/y/S
            iFS                            | a,b ; false,true ; x,y          | x,b
            createIf                       | TRUE,0,1,S                      | _,S,_,S
            count                          | ∅/a,_/S                         | 0/2/0
            sum                            | ∅/1.5,2.5,S                     | 0/4
            average                        | 1,2                             | 1.5
            index start=10 inc=5 type=0    | a,b/c                           | 10,15/10
            index start=1 inc=1 type=1     | a,b/∅/c                         | 1,2/∅/3
            sort                           | b,C,a/2,10                      | C,a,b/10,2
            sort comparator=cis            | b,C,a                           | a,b,C
            sort comparator=fn order=false | 2,10,1.5                        | 10,2,1.5
            sortByKey order=false          | 1,2,1 ; a,b,c                   | b,a,c
            replaceValue value=R           | a,S/∅                           | R,R/∅
            isNil                          | nil,_,a                         | true,false,false
            div                            | 1,2,4 ; 3,3,2                   | 0.33333333333333333,0.66666666666666667,2
            formatNumber nformat=0.00      | 2.675,2.665                     | 2.68,2.66
            formatNumber nformat=#,##0.0 separator=, | 1234.5                | 1.234,5
            add                            | 0.1,4.2 ; 0.2,-0.2              | 0.3,4
            sub                            | 1 ; 101                         | -100
            mul                            | 12.50 ; 250                     | 3125
            neg                            | 2,-0.5                          | -2,0.5
            abs                            | -2                              | 2
            round                          | 2.5,2.4,-2.6                    | 3,2,-3
            ceil                           | 2.1,-2.1                        | 3,-2
            floor                          | 2.1,-2.1                        | 2,-3
            sqrt                           | 9                               | 3
            sqr                            | 1.5                             | 2.25
            sign                           | -7,0,7                          | -1,0,1
            inv                            | 4                               | 0.25
            power                          | 2,2,9 ; 10,-2,0.5               | 1024,0.25,3
            max                            | 2 ; 10                          | 10
            min                            | 2 ; 10                          | 2
            greater                        | 10,2 ; 2                        | true,false
            less                           | 10,1 ; 2                        | false,true
            equalsA                        | 02.0,3 ; 2                      | true,false
            not                            | 1,False                         | false,true
            and                            | 1,0 ; 1                         | true,false
            or                             | 1,0 ; 0                         | true,false
            equals                         | 1,0 ; true                      | true,false
            notEquals                      | 1,0 ; true                      | false,true
            stringEquals                   | a,A ; a                         | true,false
            compare                        | a,b,c ; b                       | -1,0,1
            substring start=1 count=2      | abcd                            | bc
            substring start=1 count=0      | abcd                            | bcd
            length                         | abc,_                           | 3,0
            trim                           | a ,b                            | a,b
            toUpperCase                    | aä                              | AÄ
            toLowerCase                    | AI                              | ai
            replaceString                  | a.b.c ; .,_ ; $                 | a$b$c,a.b.c
            indexOf2                       | abab ; b,x                      | 1,-1
            indexOf3                       | abab ; b ; 2                    | 3
            lastIndexOf2                   | abab ; a                        | 2
            lastIndexOf3                   | abab ; a ; 1                    | 0
            startWith2                     | ab ; a,b                        | true,false
            startWith3                     | ab ; b ; 1                      | true
            endWith                        | ab ; a,b                        | false,true
            TransformDate iform=yyyyMMdd oform=dd.MM.yy | 20240229,20230229  | 29.02.24,01.03.23
            DateBefore iform=yyyy oform=yyyyMM   | 2023,2025 ; 202401        | true,false
            DateAfter iform=yyyy oform=yyyyMM    | 2023,2025 ; 202401        | false,true
            CompareDates iform=yyyy oform=yyyy   | 2023,2024,2025 ; 2024     | -1,0,1
            FixValues vmstrategy=1 vmdefault=D   | a,A,_                     | one,D,none
            FixValues vmstrategy=2               | a,A                       | one,A
            concat reading.unequalContexts=repeat | a,b ; 1/2                | a1,b1/b2
            concat reading.unequalContexts=empty  | a ; 1/2                  | a1/∅
            add reading.emptyNumber=zero         | _ ; 1                     | 1
            add reading.emptyNumber=suppress     | _ ; 1                     | S
            TransformDate iform=yyyy oform=yy reading.emptyDate=empty | _    | _
            substring start=1 count=5 reading.shortText=cut | abc,_          | bc,_
            round reading.negativeHalf=up        | -2.5                      | -2
            round reading.negativeHalf=down      | -2.5                      | -3
            """)
    void givesThisQueue(String function, String inputs, String result) throws IOException {
        assertThat(run(function, inputs)).isEqualTo("<R>" + result + "</R>");
    }

    @ParameterizedTest(name = "{0} of {1}")
    @CsvSource(delimiter = '|', textBlock = """
            useOneAsMany    | a/∅ ; 1/2 ; 1/2   | input 1 has an empty context
            useOneAsMany    | a ; 1/2 ; 1/2     | equally many contexts
            useOneAsMany    | a/b ; 1/2 ; 1/2/3 | input 2 has 2 values and input 3 has 3
            formatByExample | a,b,c ; 1/2       | input 1 has 3 values and input 2 has 2
            average         | ∅                 | no values
            div             | 1 ; 0             | divides by zero
            sqrt            | -1                | no result for "-1"
            add             | 1e999999999 ; 1   | more than 1000 digits
            add             | x ; 1             | "x" is no number
            not             | _                 | none of true, false, 1 and 0
            not             | true ,1           | none of true, false, 1 and 0
            sortByKey       | 1,2 ; a           | 2 keys and 1 values
            FixValues vmstrategy=0 | b          | no value for "b"
            TransformDate iform=yyyy oform=yy | x | no date of the form yyyy
            concat          | a ; 1/2           | reading.unequalContexts=repeat or reading.unequalContexts=empty
            add             | _ ; 1             | reading.emptyNumber=zero
            round           | -2.5              | reading.negativeHalf=up
            substring start=0 count=5 | abc     | reading.shortText=cut
            TransformDate iform=yyyy oform=yy | _ | reading.emptyDate=empty
            """)
    void failsWithTheFieldAndTheFunction(String function, String inputs, String reason) {
        assertThatThrownBy(() -> run(function, inputs))
                .isInstanceOf(MappingException.class)
                .hasMessageContainingAll("/Out/R fails at " + function.split(" ", -1)[0], reason, "Input queues:");
    }

    @Test
    void copyValueGivesOnePositionUnderEveryParent() throws IOException {
        Draft draft = new Draft(folder)
                .out(field(
                        "P",
                        0,
                        Draft.MANY,
                        source("/In/G0"),
                        field("C", 1, 1, call("CopyValue", source("/In/G0/V")).with("nnumber", "3"))));

        assertThat(draft.run(document(0, "a,b,c/d/e,f"))).isEqualTo("<P><C>d</C></P>".repeat(3));
    }

    @Test
    void constantsComeFromTheMappingTheHeaderAndTheValueMappings() throws IOException {
        Mapping mapping = new Draft(folder)
                .option("Plant", "1000")
                .out(
                        field("A", 2, 5, call("counter").with("ini", "10").with("inc", "10")),
                        field("B", 1, 1, call("concat", call("sender"), call("receiver"))),
                        field("C", 1, 1, constant("$Plant")),
                        field(
                                "D",
                                1,
                                1,
                                call(
                                        "concat",
                                        call("getProperty", constant("Plant")),
                                        call("getHeader", constant("SenderService")))),
                        field("E", 1, 1, call("length", call("currentDate").with("oform", "yyyyMMdd"))),
                        field(
                                "F",
                                1,
                                1,
                                call("valuemap", constant("x"))
                                        .with("agency1", "ERP")
                                        .with("agency2", "CRM")),
                        field("G", 1, 1, call("xsiNil")))
                .load();
        MappingRun run = new MappingRun(XiHeader.builder()
                        .set(HeaderField.SENDER_SERVICE, "ERP")
                        .set(HeaderField.RECEIVER_SERVICE, "CRM")
                        .build())
                .valueMappings((from, value, to) -> Optional.of(from.agency() + value + to.agency()));

        assertThat(Draft.run(mapping, run, "<In/>"))
                .isEqualTo("<Out><A>10</A><A>20</A><B>ERPCRM</B><C>1000</C><D>1000ERP</D><E>8</E><F>ERPxCRM</F>"
                        + "<G xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:nil=\"true\"/></Out>");
    }

    @ParameterizedTest
    @CsvSource({"iF, 1, 3", "iFS, 1, 2"})
    void onlyTheEagerConditionAdvancesTheOtherBranchAndNeitherFailsByIt(String condition, int first, int last)
            throws IOException {
        Box test = call("stringEquals", source("/In/V"), constant("x"));
        Draft draft = new Draft(folder)
                .out(
                        field("A", 0, 9, call(condition, call("counter"), test, constant("-"))),
                        field("B", 0, 9, call(condition, constant("-"), test, call("neg", source("/In/V")))));

        assertThat(draft.run("<V>x</V><V>1</V><V>x</V>"))
                .isEqualTo("<A>%d</A><A>-</A><A>%d</A><B>-</B><B>-1</B><B>-</B>", first, last);
    }

    private String run(String function, String inputs) throws IOException {
        String[] words = function.split(" ", -1);
        String[] queues = inputs.split(" ; ", -1);
        Box[] sources = new Box[queues.length];
        StringBuilder document = new StringBuilder();
        for (int i = 0; i < queues.length; i++) {
            Box value = source("/In/G" + i + "/V");
            Box kept = call("not", call("stringEquals", value, constant("S")));
            sources[i] =
                    queues[i].contains("S") ? call("ifWithoutElse", kept, value).with("keepss", "true") : value;
            document.append(document(i, queues[i]));
        }
        Draft draft = new Draft(folder).functions(SHOW);
        Box box = call(words[0], sources)
                .with(
                        "table",
                        "<properties><property name='a'>one</property><property name=''>none</property></properties>");
        for (int i = 1; i < words.length; i++) {
            String[] setting = words[i].split("=", 2);
            draft.option(setting[0], setting[1]);
            box = box.with(
                    setting[0],
                    switch (setting[0]) {
                        case "comparator" -> "<sort_comp type='" + setting[1] + "'/>";
                        case "order" -> "<sort_order asc='" + setting[1] + "'/>";
                        default -> setting[1];
                    });
        }
        return draft.out(field("R", 1, 1, call("own.keyshow", box))).run(document.toString());
    }

    private static String document(int input, String queue) {
        return Stream.of(queue.split("/", -1))
                .map(context -> Stream.of(context.split(",", -1))
                        .map(value -> switch (value) {
                            case "∅" -> "";
                            case "_" -> "<V/>";
                            case "nil" -> "<V xmlns:x='http://www.w3.org/2001/XMLSchema-instance' x:nil='true'/>";
                            default -> "<V>" + value + "</V>";
                        })
                        .collect(Collectors.joining("", "<G" + input + ">", "</G" + input + ">")))
                .collect(Collectors.joining());
    }
}
